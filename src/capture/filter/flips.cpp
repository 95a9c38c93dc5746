#include "capture/filter/flips.hpp"

namespace gestura::impl::inline capture {
namespace {

/// The part of the turn between two unit vectors that nobody makes in that time, in half turns.
float impossibleTurn(Vec3 from, Vec3 to, Seconds seconds) {
  constexpr float kFastest = 540 * kDegree;
  constexpr float kJitter = 30 * kDegree;
  return std::max(0.0F, angleBetween(from, to) - kJitter - kFastest * static_cast<float>(seconds)) / kPi;
}

}  // namespace

void undoFlips(std::span<Sighting> sightings) {
  constexpr double kCostOfASecond = 0.3;
  std::array<double, 2> cost{};  // Of the best reading that ends as tracked, and flipped.
  std::vector<std::array<bool, 2>> switched(sightings.size());
  for (std::size_t i = 1; i < sightings.size(); ++i) {
    const Seconds step = sightings[i].time - sightings[i - 1].time;
    const Vec3 before = sightings[i - 1].leftward().value;
    const Vec3 now = sightings[i].leftward().value;
    const float keeping = impossibleTurn(before, now, step);
    const float changing = impossibleTurn(before, -now, step) + 0.02F;
    const std::array<double, 2> last = cost;
    for (const int flipped : {0, 1}) {
      switched[i][flipped] = last[1 - flipped] + changing < last[flipped] + keeping;
      cost[flipped] =
          std::min(last[1 - flipped] + changing, last[flipped] + keeping) + flipped * kCostOfASecond * step;
    }
  }
  bool flipped = cost[1] < cost[0];
  for (std::size_t i = sightings.size(); i-- > 0;) {
    if (flipped) unflip(sightings[i]);
    flipped = flipped != switched[i][flipped ? 1 : 0];
  }
}

void FlipGuard::check(Sighting& sighting) {
  constexpr Seconds kLongestFlip = 2;
  const Vec3 now = sighting.leftward().value;
  const Seconds step = sighting.time - time_;
  if (!leftward_) since_ = agreed_ = sighting.time;
  // A way round that was held only briefly may itself have been the flip.
  const bool insists = sighting.time - agreed_ > std::min(kLongestFlip, agreed_ - since_ + 0.1);
  const bool flipped =
      leftward_ && impossibleTurn(*leftward_, now, step) > impossibleTurn(*leftward_, -now, step);
  if (flipped && !insists) {
    unflip(sighting);
  } else {
    if (flipped) since_ = sighting.time;
    agreed_ = sighting.time;
  }
  leftward_ = sighting.leftward().value;
  time_ = sighting.time;
}

}  // namespace gestura::impl::inline capture
