#include "schedule/tracks/speaker_track.hpp"

// What a SpeakerTrack does only for a speaker with recorded motion.

namespace gestura::impl::inline schedule {
namespace {

/// `sample(recital, time)` gives a Weighted.
template <typename Value>
Weighted<Value> mixRecitals(const auto& talks, Seconds time, auto sample) {
  Weighted<Value> mix;
  float total = 0;
  talks.forEach(time, [&](const auto& entry) {
    const float weight = entry.envelope.at(time);
    total += weight;
    if (!entry.part.talk->recital) return;
    const Weighted<Value> own =
        sample(*entry.part.talk->recital, static_cast<float>(time - entry.part.origin));
    addTo(mix, Term{weight, own});
  });
  return weightedSum(Term{1 / std::max(total, 1.0F), mix});
}

}  // namespace

[[gnu::noinline, gnu::used]] void SpeakerTrack::remember(int id, const Talk& talk, Seconds origin) {
  constexpr std::size_t kMost = 24;
  if (!recited_) recited_ = Counted(std::vector<std::pair<int, PlacedRecital>>());
  auto& recited = recited_.edit();
  std::erase_if(recited, [&](const auto& old) { return old.first == id; });
  if (recited.size() == kMost) recited.erase(recited.begin());
  recited.push_back({id, {talk.recital, origin}});
}

std::vector<PlacedRecital> SpeakerTrack::recitedBefore(std::uint64_t id, Seconds time) const {
  std::vector<PlacedRecital> before;
  if (!recited_) return before;
  for (const auto& [own, placed] : *recited_) {
    if (static_cast<std::uint64_t>(own) != id && placed.origin < time)
      before.push_back({placed.recital, placed.origin - time});
  }
  return before;
}

Weighted<RecordedTrunk> SpeakerTrack::recitedTrunkAt(Seconds time) const {
  return mixRecitals<RecordedTrunk>(talks_, time,
                                    [](const Recital& recital, float own) { return recital.trunkAt(own); });
}

[[gnu::noinline, gnu::used]] void SpeakerTrack::reciteArm(const Body& body, Side side, Seconds time,
                                                          const TalkingHand& hand, ArmPose& arm) const {
  const ArmPose rest = arm;
  addTalkingHand(hand, body, side, body.armLength(side), arm);
  const Weighted<RecordedArm> recorded = mixRecitals<RecordedArm>(
      talks_, time, [&](const Recital& recital, float own) { return recital.armAt(side, own); });
  if (recorded.weight > 1e-5F) addRecordedArm(recorded, body, side, rest, arm);
}

}  // namespace gestura::impl::inline schedule
