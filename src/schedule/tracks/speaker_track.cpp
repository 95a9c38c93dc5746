#include "schedule/tracks/speaker_track.hpp"

#include "core/prefetch.hpp"

namespace gestura::impl::inline schedule {

void SpeakerTrack::add(int id, Talk talk, Seconds origin, Seconds length, Seconds now) {
  // A speech that is revised fades in just as its former self fades out, so that the hands stay where they
  // are.
  constexpr Seconds kFade = 0.75;
  const Seconds start = std::max(origin - 0.6, now);
  const Seconds relax = std::max(origin + length + 0.3, start + kFade);
  if (talk.recital) remember(id, talk, origin);
  talks_.add(id,
             {.start = start, .ready = start + kFade, .relax = relax, .end = relax + 1.3, .cutTime = kFade},
             {Counted(std::move(talk)), origin});
  place_ = {.until = -kNever};
}

void SpeakerTrack::revise(int id, std::optional<Talk> talk, Seconds relax, Seconds now) {
  talks_.revise(id, now, [&](auto& entry) {
    if (talk && talk->recital) remember(id, *talk, entry.part.origin);
    if (talk) entry.part.talk = Counted(std::move(*talk));
    Envelope& envelope = entry.envelope;
    if (now > envelope.relax) return;
    envelope.end += std::max(relax, now) - envelope.relax;
    envelope.relax = std::max(relax, now);
  });
  place_ = {.until = -kNever};
}

void SpeakerTrack::findPlace(Seconds time) {
  place_ = {.until = time < talks_.end() ? time + 0.2 : kNever};
  talks_.forEach(time, [&](const auto& entry) {
    const Talk& talk = *(place_.talk = &*entry.part.talk);
    const auto note = [&](std::size_t index, const auto& moves) {
      place_.over[index] =
          static_cast<std::uint32_t>(moves.countOver(static_cast<float>(time - entry.part.origin)));
      std::ranges::copy(
          moves.memory(place_.over[index], static_cast<float>(place_.until - entry.part.origin)),
          &place_.memory[2 * index]);
    };
    for (const Side side : kSides) note(side, talk.hands[side]);
    note(2, talk.carriage);
    place_.memory[6] = as_bytes(std::span(&talk, 1));
    place_.memory[7] = as_bytes(std::span(&entry, 1));
  });
}

void SpeakerTrack::prefetch() const {
  if (place_.talk == nullptr) return;
  for (const std::span bytes : place_.memory)
    impl::prefetch(bytes.data(), bytes.size() + 48);  // They start in mid-line.
}

GESTURA_HOT Carriage SpeakerTrack::carriageAt(Seconds time, Attending attending, float standing,
                                              float gazing) const {
  Carriage talking;
  float speaking = 0;
  talks_.forEach(time, [&](const auto& entry) {
    const float weight = entry.envelope.at(time);
    addTo(talking, Term{weight, entry.part.talk->carriage.at(static_cast<float>(time - entry.part.origin),
                                                             countOver(entry.part, 2))});
    speaking += weight;
  });
  const float ofTalk = liveliness_ / std::max(speaking, 1.0F);
  speaking = std::min(speaking, 1.0F);
  if (standing == 0) return weightedSum(Term{ofTalk, talking});

  // A clip begins with the character facing you.
  float roaming = (1 - speaking) * (1 - gazing) * easeBetween(0.5, 3, time);
  facing_.forEach(time, [&](const auto& entry) { roaming *= 1 - entry.envelope.at(time); });
  attending.listening *= 1 - speaking;
  Carriage silent = standingAt(*speaker_, seed_, time, attending, roaming);
  if (speaking < 1) silent.weight += weightAt(time);
  silent.weight *= 1 - speaking;
  Carriage carriage = weightedSum(Term{ofTalk, talking}, Term{liveliness_ * standing, silent},
                                  Term{standing, habits_.bearing});
  if (const float quiet = 1 - speaking * liveliness_; quiet > 0)
    carriage.breath += quiet * breathAt(seed_, time);
  return carriage;
}

GESTURA_HOT bool SpeakerTrack::handAt(Side side, Seconds time, TalkingHand& hand) const {
  float total = 0;
  talks_.forEach(time, [&](const auto& entry) {
    const float weight = entry.envelope.at(time);
    addTo(hand, Term{weight, entry.part.talk->hands[side].at(static_cast<float>(time - entry.part.origin),
                                                             countOver(entry.part, side))});
    total += weight;
  });
  if (total < 1e-6F || total == 1) return total == 1;
  // The home stays where it is while the hand comes and goes.
  const TalkingHand mean = weightedSum(Term{1 / total, hand});
  hand = weightedSum(Term{std::min(total, 1.0F), mean});
  std::tie(hand.home, hand.swivel, hand.palm) = std::tie(mean.home, mean.swivel, mean.palm);
  return true;
}

void SpeakerTrack::moveArm(const Body& body, Side side, Seconds time, float reach, float stirring,
                           ArmPose& arm) const {
  TalkingHand hand;
  const bool talks = handAt(side, time, hand);
  arm.clavicle.z += 3 * kDegree * stirring * (1 - arm.contact);  // Written shoulders droop.
  if (stirring > 0 && hand.raised < 0.99999F) {
    slacken(habits_.arms[side], stirring, reach, arm);
    addStirring(seed_, side, time, stirring * liveliness_ * std::min(speaker_->sway, 1.2F), arm);
  }
  if (!talks) return;
  if (recites()) return reciteArm(body, side, time, hand, arm);
  addTalkingHand(hand, body, side, reach, arm);
}

}  // namespace gestura::impl::inline schedule
