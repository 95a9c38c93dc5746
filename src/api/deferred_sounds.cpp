#include "api/character_state.hpp"
#include "behavior/deferred_audio.hpp"
#include "gestura/character.hpp"

namespace gestura {

std::vector<DeferredSound> Character::deferredSounds(double until) const {
  std::vector<DeferredSound> sounds;
  for (const impl::Outcome& outcome : state_->performer.speeches(state_->now)) {
    const auto& parts = outcome.utterance->deferred;
    for (std::size_t i = 0; i < parts.size(); ++i) {
      const std::shared_ptr<const impl::DeferredAudio>& part = parts[i];
      const double start = outcome.sync[impl::kStart] + part->start();
      const double end = std::min(outcome.sync[impl::kStart] + part->end(), outcome.sync[impl::kEnd]);
      const bool isReady = part->isReady();
      if (end <= std::max(start, state_->now) || (start >= until && !isReady)) continue;
      SpokenAudio sound{i == 0 ? outcome.id : outcome.id + "#" + std::to_string(i + 1), start, end};
      if (isReady) {
        sound.rate = part->audio().rate;
        sound.samples = {part, &part->audio().all()};
      }
      sounds.push_back({std::move(sound), [part] { part->audio(); }});
    }
  }
  return sounds;
}

}  // namespace gestura
