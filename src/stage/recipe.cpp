#include "stage/recipe.hpp"

namespace gestura::impl {

Style Recipe::styleOver(Style character) const {
  character[kTorso].shape = {};
  return combined(character, own);
}

Timing Recipe::timing(const FittedGesture& gesture, const Body& body, const SpeedLimits& limits,
                      Seconds earliest) const {
  const PerSide<ArmOutline> rest{outlineOf(body, kLeft, posture->arms[kLeft].frames[0]),
                                 outlineOf(body, kRight, posture->arms[kRight].frames[0])};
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
