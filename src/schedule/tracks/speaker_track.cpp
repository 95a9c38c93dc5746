#include "schedule/tracks/speaker_track.hpp"

namespace gestura::impl::inline schedule {

void SpeakerTrack::add(int id, Talk talk, Seconds origin, Seconds length, Seconds now) {
  // A speech that is revised fades in just as its former self fades out, so that the hands stay where they
  // are.
  constexpr Seconds kFade = 0.75;
  const Seconds start = std::max(origin - 0.6, now);
  const Seconds relax = std::max(origin + length + 0.3, start + kFade);
  talks_.add(id,
             {.start = start, .ready = start + kFade, .relax = relax, .end = relax + 1.3, .cutTime = kFade},
             {Counted(std::move(talk)), origin});
}

GESTURA_HOT Carriage SpeakerTrack::carriageAt(Seconds time, Attending attending, float standing) const {
  Carriage talking;
  float speaking = 0;
  talks_.forEach(time, [&](const auto& entry) {
    const float weight = entry.envelope.at(time);
    addTo(talking, Term{weight, entry.part.talk->carriage.at(static_cast<float>(time - entry.part.origin))});
    speaking += weight;
  });
  const float ofTalk = liveliness_ / std::max(speaking, 1.0F);
  speaking = std::min(speaking, 1.0F);
  if (standing == 0) return weightedSum(Term{ofTalk, talking});

  Carriage silent = standingAt(*speaker_, seed_, time, attending, speaking);
  silent.weight *= 1 - speaking;
  Carriage carriage = weightedSum(Term{ofTalk, talking}, Term{liveliness_ * standing, silent});
  if (const float quiet = 1 - speaking * liveliness_; quiet > 0)
    carriage.breath += quiet * breathAt(seed_, time);
  addBearing(*speaker_, standing, carriage);
  return carriage;
}

GESTURA_HOT bool SpeakerTrack::handAt(Side side, Seconds time, TalkingHand& hand) const {
  float total = 0;
  talks_.forEach(time, [&](const auto& entry) {
    const float weight = entry.envelope.at(time);
    addTo(hand, Term{weight, entry.part.talk->hands[side].at(static_cast<float>(time - entry.part.origin))});
    total += weight;
  });
  if (total < 1e-6F) return false;
  // The home stays where it is while the hand comes and goes.
  const TalkingHand mean = weightedSum(Term{1 / total, hand});
  hand = weightedSum(Term{std::min(total, 1.0F), mean});
  std::tie(hand.home, hand.swivel, hand.palm) = std::tie(mean.home, mean.swivel, mean.palm);
  return true;
}

void SpeakerTrack::moveArm(const Body& body, Side side, Seconds time, float reach, float stirring,
                           ArmPose& arm) const {
  slacken(seed_, side, time, stirring, liveliness_, reach, arm);
  if (stirring > 0)
    addStirring(seed_, side, time, stirring * liveliness_ * std::min(speaker_->sway, 1.2F), arm);
  if (TalkingHand hand; handAt(side, time, hand)) addTalkingHand(hand, body, side, reach, arm);
}

}  // namespace gestura::impl::inline schedule
