#include "capture/input/phantoms.hpp"

#include "capture/statistics.hpp"

namespace gestura::impl::inline capture {
namespace {

// Levels of implausibility.
constexpr float kHuman = 0.17F;
constexpr float kPhantom = 0.22F;    ///< If it lasts.
constexpr float kCollapsed = 0.25F;  ///< Even for a frame.

/// How far a running mean that remembers for `memory` moves in `step`.
float shareOf(Seconds step, Seconds memory) {
  return static_cast<float>(1 - std::exp(-std::abs(step) / memory));
}

/// The median implausibility of the second around each sighting.
std::vector<float> usualLevels(std::span<const Sighting> sightings) {
  constexpr Seconds kReach = 0.5;
  constexpr std::size_t kMostEachWay = 60;
  const std::size_t count = sightings.size();
  // A person's first frames after a phantom differ from it, but not from their own later ones.
  std::vector<float> levels(count, INFINITY);
  for (const bool backwards : {false, true}) {
    Implausibility implausibility;
    for (std::size_t step = 0; step < count; ++step) {
      const std::size_t i = backwards ? count - 1 - step : step;
      levels[i] = std::min(levels[i], implausibility.of(BoneLengths(sightings[i]), sightings[i].time));
    }
  }
  std::vector<float> usual(count);
  std::vector<float> around;
  for (std::size_t i = 0; i < count; ++i) {
    around.clear();
    for (std::size_t k = i - std::min(i, kMostEachWay); k < std::min(count, i + kMostEachWay + 1); ++k) {
      if (std::abs(sightings[k].time - sightings[i].time) <= kReach) around.push_back(levels[k]);
    }
    usual[i] = quantile(around, 0.5F);
  }
  return usual;
}

}  // namespace

float Implausibility::of(const BoneLengths& lengths, Seconds time) {
  const float change = lengths.changeFrom(recent_);
  const float unsteady = time_ ? easeBetween(0.03, 0.08, change) : 1;
  recent_.moveTowards(lengths, shareOf(time - time_.value_or(time), 0.25));
  time_ = time;
  return lengths.oddness() * unsteady + 0.3F * change;
}

void dropPhantoms(std::vector<Sighting>& sightings) {
  if (sightings.size() < 2) return;
  const std::vector<float> levels = usualLevels(sightings);
  std::size_t kept = 0;
  for (std::size_t first = 0, end = 0; first < levels.size(); first = end + 1) {
    float least = INFINITY;
    for (end = first; end < levels.size() && levels[end] < kPhantom; ++end)
      least = std::min(least, levels[end]);
    // Beside a phantom, a stretch that is never really human is more of it.
    if (least > kHuman && end - first < levels.size()) continue;
    for (std::size_t i = first; i < end; ++i) sightings[kept++] = sightings[i];
  }
  sightings.resize(kept);
}

bool PhantomGuard::admits(const BoneLengths& lengths, Seconds time) {
  constexpr Seconds kProbation = 0.4;  // For a body that is not clearly human at first sight.
  constexpr Seconds kLongestLapse = 1;
  if (std::abs(time - time_) > kLongestLapse) *this = {};
  if (frames_ == 0) since_ = time;
  const float level = implausibility_.of(lengths, time);
  suspicion_ += (std::min(level, 0.4F) - suspicion_) * std::max(1 / ++frames_, shareOf(time - time_, 0.4));
  time_ = time;
  if (suspects()) believes_ = false;
  const bool clearly = lengths.oddness() < 0.11F || level < 0.015F;  // A person's shape, or a rigid one.
  if (suspicion_ < kHuman && (clearly || std::abs(time - since_) > kProbation)) believes_ = true;
  return believes_ && level < kCollapsed;
}

bool PhantomGuard::suspects() const { return suspicion_ > kPhantom; }

}  // namespace gestura::impl::inline capture
