#include "live/server/voice_ahead.hpp"

#include <fmt/core.h>

namespace gestura::live {

void voiceAhead(const Session& session, std::chrono::duration<double> patience) {
  const auto deadline = std::chrono::steady_clock::now() + patience;
  std::multimap<double, std::pair<std::shared_ptr<LiveCharacter>, std::function<void()>>> bySoonest;
  for (const std::shared_ptr<LiveCharacter>& character : session.characters()) {
    if (std::optional<UnvoicedSound> sound = character->nextUnvoiced())
      bySoonest.emplace(sound->dueIn, std::pair(character, std::move(sound->voice)));
  }
  for (const auto& entry : bySoonest) {
    const auto& [character, voice] = entry.second;
    try {
      voice();
      character->publishVoiced();
    } catch (const std::exception& error) {
      session.options().onWarning(fmt::format("{}: {}", character->name(), error.what()));
    }
    if (std::chrono::steady_clock::now() > deadline) return;
  }
}

}  // namespace gestura::live
