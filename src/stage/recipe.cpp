#include "stage/recipe.hpp"

#include "stage/pointing.hpp"

namespace gestura::impl {

Style styleOver(Style character, const Style& own) {
  character[kTorso].shape = {};
  return combined(character, own);
}

std::shared_ptr<const FittedGesture> Recipe::gesture(const Repertoire& repertoire, const Style& style,
                                                     float restraint) const {
  std::shared_ptr<const FittedGesture> styled = repertoire.styled(*plain, style, restraint);
  if (!aim) return styled;
  return std::make_shared<const FittedGesture>(aimedGesture(*styled, repertoire.physique().body, *aim));
}

Timing Recipe::timing(const FittedGesture& gesture, const SpeedLimits& limits, Seconds earliest) const {
  Durations durations = durationsOf(gesture, rest, limits);
  durations.natural[kReady] += preStrokeHold;
  durations.natural[kStrokeEnd] += postStrokeHold;
  return fitTiming(durations, fixed, earliest);
}

Playback Recipe::playback(std::shared_ptr<const FittedGesture> gesture, const Timing& timing,
                          Seconds earliest) const {
  const HoldNoise held = noise.over(gesture->noise.over({}));
  return {std::move(gesture), timing, held, noiseStream, earliest};
}

}  // namespace gestura::impl
