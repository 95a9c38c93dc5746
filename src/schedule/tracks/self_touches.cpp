#include "schedule/tracks/self_touches.hpp"

#include "core/random.hpp"
#include "gesture/asset/lookup.hpp"

namespace gestura::impl::inline schedule {
namespace {

constexpr Seconds kPeriod = 30;
constexpr Seconds kLongest = 8;  ///< Of a touch.

}  // namespace

SelfTouches::SelfTouches(const Repertoire& repertoire, std::uint64_t seed, float share)
    : seed_(scramble(~seed)), share_(share) {
  if (share <= 0) return;
  std::vector<std::shared_ptr<const FittedGesture>> gestures;
  for (const Match& match : findGesture(repertoire.packs(), {.lexeme = "SELF_TOUCH"}).matches) {
    if (match.secondChoice) continue;
    const auto& gesture = repertoire.gesture({match.entry->asset.get(), match.mirror()});
    if (gesture->sync[kEnd] < kLongest) gestures.push_back(gesture);
  }
  if (!gestures.empty()) gestures_ = Counted(std::move(gestures));
}

void SelfTouches::keepClear(Seconds from, Seconds to) {
  if (gestures_) engaged_.add(0, {from, from + 0.9, to + kLongest, to + kLongest}, true);
}

void SelfTouches::expire(Seconds time) { engaged_.expire(time - kLongest); }

std::optional<SelfTouches::Touch> SelfTouches::at(Seconds time) const {
  if (!gestures_ || time < 0) return std::nullopt;
  const double cell = std::floor(time / kPeriod);
  Random random(seed_ + static_cast<std::uint64_t>(cell));
  const Seconds start = cell * kPeriod + random.between(8, kPeriod - kLongest);
  if (time < start || time > start + kLongest || random.between(0, 1) >= share_) return std::nullopt;
  const FittedGesture& gesture = *(*gestures_)[random.below(gestures_->size())];
  Touch touch{&gesture, random.below(3) == 0, static_cast<float>(time - start) * random.between(1, 1.15F), 1};
  engaged_.forEach(start, [&](const auto& /*entry*/) { touch.weight = 0; });
  engaged_.forEach(time, [&](const auto& entry) { touch.weight *= 1 - entry.envelope.at(time); });
  return touch.weight > 0 && touch.time < gesture.sync[kEnd] ? std::optional(touch) : std::nullopt;
}

ArmPose SelfTouches::Touch::armFrom(Side side, const ArmPose& rest) const {
  const Track<ArmPose>& track = gesture->arms[ownSide(side)];
  const SyncTimes& sync = gesture->sync;
  const bool rises = time < sync[kStroke];
  const float resting =
      rises ? easeBetween(sync[kReady], 0, time) : easeBetween(sync[kRelax], sync[kEnd], time);
  const ArmPose own = track.at(time);
  ArmPose arm = weightedSum(Term{1.0F, own}, Term{resting, rest},
                            Term{-resting, rises ? track.frames.front() : track.frames.back()});
  arm.wrist = shortOfFullReach(arm.wrist, std::lerp(glm::length(own.wrist), glm::length(rest.wrist), resting),
                               gesture->reach[side]);
  return arm;
}

TorsoOffset SelfTouches::Touch::torso() const {
  TorsoOffset offset = gesture->torso.at(time);
  if (!mirrors) return offset;
  offset.hips.x = -offset.hips.x;
  for (Vec3& turn : offset.turns) turn *= Vec3(1, -1, -1);
  return offset;
}

}  // namespace gestura::impl::inline schedule
