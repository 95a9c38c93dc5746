#include "capture/calibrate/t_stance.hpp"

namespace gestura::impl::inline capture {
namespace {

/// Arms that gesture stay near a T for up to half a second.
constexpr Seconds kHold = 0.9;
constexpr Seconds kShortestStep = 0.015;
constexpr Seconds kLongestLapse = 0.35;

bool isT(const Sighting& sighting) {
  const Estimate upward = sighting.upward();
  const Vec3 left = across(sighting.leftward().value, upward.seen() ? upward.value : Vec3(0));
  for (const Side side : kSides) {
    const Estimate upper = sighting.bone(side, kShoulderPoint, kElbowPoint);
    const Estimate lower = sighting.bone(side, kElbowPoint, kWristPoint);
    if (!upper.tracked() || !lower.tracked() ||
        angleBetween(upper.value + lower.value, left * outward(side)) > 25 * kDegree ||
        angleBetween(upper.value, lower.value) > 40 * kDegree)
      return false;
  }
  return standsUpright(sighting).value_or(true);
}

}  // namespace

std::optional<bool> standsUpright(const Sighting& sighting) {
  const Estimate torso = sighting.torso();
  const Estimate thighs = between(sighting.middle(kKneePoint), sighting.pelvis());
  const Estimate shins = between(sighting.middle(kAnklePoint), sighting.middle(kKneePoint));
  if (!torso.tracked() || !thighs.tracked() || !shins.tracked()) return std::nullopt;
  return glm::length(torso.value + thighs.value + shins.value) >
         0.97F * (glm::length(torso.value) + glm::length(thighs.value) + glm::length(shins.value));
}

TStanceWatcher::TStanceWatcher() { held_.reserve(static_cast<std::size_t>(kHold / kShortestStep) + 3); }

/// Compares the averages of the hold's thirds, which jitter does not move and a slow sweep does.
bool TStanceWatcher::isStill() const {
  const std::size_t third = held_.size() / 3;
  if (third < 1) return false;
  for (const Side side : kSides) {
    std::array<Vec3, 3> arms{};
    std::array<Vec3, 3> places{};
    for (std::size_t i = 0; i < 3 * third; ++i) {
      const Sighting& sighting = held_[held_.size() - 1 - i];
      arms[i / third] += sighting.bone(side, kShoulderPoint, kWristPoint).value;
      places[i / third] += sighting.at(side, kShoulderPoint).value / static_cast<float>(third);
    }
    for (int part = 0; part < 3; ++part) {
      const int next = (part + 1) % 3;
      if (angleBetween(arms[part], arms[next]) > 5 * kDegree ||
          glm::distance(places[part], places[next]) > 0.06F)
        return false;
    }
  }
  return true;
}

std::span<const Sighting> TStanceWatcher::watch(const Sighting& sighting) {
  if (!held_.empty()) {
    const Seconds step = sighting.time - held_.back().time;
    if (step < 0 || step > kLongestLapse) held_.clear();
    if (step >= 0 && step < kShortestStep) return {};
  }
  if (!isT(sighting)) return {};
  while (held_.size() > 1 && sighting.time - held_[1].time >= kHold) held_.erase(held_.begin());
  held_.push_back(sighting);
  if (sighting.time - held_.front().time < kHold || !isStill()) return {};
  return held_;
}

}  // namespace gestura::impl::inline capture
