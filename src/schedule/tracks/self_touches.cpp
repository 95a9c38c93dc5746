#include "schedule/tracks/self_touches.hpp"

#include "core/random.hpp"
#include "gesture/asset/lookup.hpp"

namespace gestura::impl::inline schedule {
namespace {

constexpr Seconds kPeriod = 30;
constexpr Seconds kLongest = 8;  ///< Of a touch as it is written,
constexpr Seconds kHeld = 14;    ///< and of one that lingers.
constexpr Seconds kGivingWay = 0.9;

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
  if (gestures_) engaged_.add(0, {from, from + kGivingWay, to + kLongest, to + kLongest}, true);
}

void SelfTouches::follow(const PartWeights& weights, Seconds now) {
  for (const Side side : kSides) {
    auto& [from, to] = busy_[side];
    if (weights.arm(side) < 1) {
      if (to <= now) from = now;
      to = kNever;
    } else if (to == kNever) {
      to = now + kHeld;
    }
  }
}

void SelfTouches::expire(Seconds time) { engaged_.expire(time - kHeld); }

std::optional<SelfTouches::Touch> SelfTouches::at(Seconds time) const {
  if (!gestures_ || time < 0) return std::nullopt;
  const double cell = std::floor(time / kPeriod);
  Random random(seed_ + static_cast<std::uint64_t>(cell));
  const Seconds start = cell * kPeriod + random.between(8, kPeriod - kHeld);
  if (time < start || time > start + kHeld || random.between(0, 1) >= share_) return std::nullopt;
  const FittedGesture& gesture = *(*gestures_)[random.below(gestures_->size())];
  Touch touch{&gesture,
              random.below(3) == 0,
              static_cast<float>(time - start) * random.between(1, 1.15F),
              1,
              {random.between(-1, 1), random.between(-1, 1), random.between(-1, 1)}};
  // The hand lingers where it touches, and two that hold each other stay longest.
  const SyncTimes& sync = gesture.sync;
  const float lingering =
      random.between(0, 1) * (gesture.moves[kLeft] && gesture.moves[kRight] ? 6.0F : 1.5F);
  const Seconds stay = std::max(sync[kRelax] - sync[kReady], 1e-3);
  const auto added = static_cast<float>(std::min(lingering * stay, kHeld - sync[kEnd]));
  const float along = saturate(static_cast<float>((touch.time - sync[kReady]) / (stay + added)));
  const float ramp = std::min(0.3F, static_cast<float>(0.5 * stay / (stay + added)));
  const auto lost = [&](float u) { return u < ramp ? u * u / (2 * ramp) : u - ramp / 2; };
  touch.time -= added * (along < 0.5F ? lost(along) / (1 - ramp) : 1 - lost(1 - along) / (1 - ramp));
  for (const Side side : kSides) {
    const auto [from, to] = busy_[side];
    if (touch.moves(side) && start < to)
      touch.weight *= start < from ? 1 - easeBetween(from, from + kGivingWay, time) : 0;
  }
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

float SelfTouches::Touch::presence() const {
  const SyncTimes& sync = gesture->sync;
  return weight * easeBetween(0, sync[kStroke], time) * easeBetween(sync[kEnd], sync[kRelax] - 0.3, time);
}

Carriage SelfTouches::Touch::carriage() const {
  // The trunk bends towards the hand, and the hips go the other way.
  const float side = (moves(kLeft) ? 1.0F : 0.0F) - (moves(kRight) ? 1.0F : 0.0F);
  return {.lean = (4 + 5 * manner.x) * kDegree,
          .turn = (9 * manner.y - 3 * side) * kDegree,
          .tilt = (3 * manner.z + side) * kDegree,
          .sway = {0.014F * manner.z, 0, 0}};
}

TorsoOffset SelfTouches::Touch::torso() const {
  TorsoOffset offset = gesture->torso.at(time);
  if (!mirrors) return offset;
  offset.hips.x = -offset.hips.x;
  for (Vec3& turn : offset.turns) turn *= Vec3(1, -1, -1);
  return offset;
}

}  // namespace gestura::impl::inline schedule
