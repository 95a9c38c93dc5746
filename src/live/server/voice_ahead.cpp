#include "live/server/voice_ahead.hpp"

#include <fmt/core.h>

namespace gestura::live {

void voiceAhead(const Cast& cast, std::chrono::duration<double> patience) {
  const auto deadline = std::chrono::steady_clock::now() + patience;
  std::multimap<double, std::pair<std::shared_ptr<Actor>, std::function<void()>>> bySoonest;
  for (const std::shared_ptr<Actor>& actor : cast.actors()) {
    if (std::optional<UnvoicedSound> sound = actor->nextUnvoiced())
      bySoonest.emplace(sound->dueIn, std::pair(actor, std::move(sound->voice)));
  }
  for (const auto& entry : bySoonest) {
    const auto& [actor, voice] = entry.second;
    try {
      voice();
      actor->tellVoiced();
    } catch (const std::exception& error) {
      cast.options().onWarning(fmt::format("{}: {}", actor->name(), error.what()));
    }
    if (std::chrono::steady_clock::now() > deadline) return;
  }
}

}  // namespace gestura::live
