#pragma once

#include "schedule/settings.hpp"

namespace gestura::impl::inline schedule {

/// The speaker that `settings` name, with their dials. Null for none. Throws Error if no pack has it.
std::shared_ptr<const Speaker> chooseSpeaker(const Packs& packs, const CharacterSettings& settings);

/// That of `settings`, or else the left one if the speaker, which may be null, favours it.
std::optional<Side> dominantHandOf(const Speaker* speaker, const CharacterSettings& settings);

/// Warns if no pack has its posture.
void checkPosture(const Packs& packs, const Speaker& speaker, const WarningHandler& warnings);

/// Whether the speaker has the hands between meaningful gestures. A recorded posture keeps its own.
bool speakerMakesBeats(const Packs& packs, const CharacterSettings& settings);

/// Those of `settings`, with what the speaker asks of the planner.
PlanSettings planSettingsOf(const Packs& packs, const CharacterSettings& settings);

}  // namespace gestura::impl::inline schedule
