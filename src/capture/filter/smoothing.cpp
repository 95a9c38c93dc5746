#include "capture/filter/smoothing.hpp"

namespace gestura::impl::inline capture {
namespace {

constexpr Seconds kNeighbourly = 0.25;  ///< Samples farther apart say nothing about each other.

std::vector<float> residuals(std::span<const CueSample> samples) {
  std::vector<float> sizes;
  for (std::size_t i = 1; i + 1 < samples.size(); ++i) {
    const CueSample& before = samples[i - 1];
    const CueSample& after = samples[i + 1];
    const Seconds span = after.time - before.time;
    if (std::min({before.trust, samples[i].trust, after.trust}) < 1 || span > kNeighbourly || span <= 0)
      continue;
    const auto along = static_cast<float>((samples[i].time - before.time) / span);
    sizes.push_back(glm::distance(samples[i].value, glm::mix(before.value, after.value, along)));
  }
  return sizes;
}

/// How far each sample is from the median of those around it.
std::vector<float> straying(std::span<const CueSample> samples, Seconds reach) {
  constexpr std::size_t kMostEachWay = 30;
  std::vector<float> distances(samples.size());
  std::vector<float> values;
  for (std::size_t i = 0; i < samples.size(); ++i) {
    std::size_t half = 0;
    while (half < std::min({i, samples.size() - 1 - i, kMostEachWay}) &&
           samples[i + half + 1].time - samples[i - half - 1].time <= 2 * reach)
      ++half;
    Vec3 median(0);
    for (int axis = 0; axis < 3; ++axis) {
      values.clear();
      for (const CueSample& other : samples.subspan(i - half, 2 * half + 1))
        values.push_back(other.value[axis]);
      median[axis] = quantile(values, 0.5F);
    }
    distances[i] = glm::distance(samples[i].value, median);
  }
  return distances;
}

void dropSpikes(const CueTraits& traits, std::vector<CueSample>& samples) {
  const std::vector<float> distances = straying(samples, traits.spikeSeconds);
  // What happens often to a cue that has to stay near the tracker is its noise, and left to smoothing.
  std::vector<float> sorted = distances;
  const bool close = traits.isDirection && traits.leeway > 0 && traits.leeway <= 1;
  const float limit = std::max(traits.spike, close ? quantile(sorted, 0.98F) : 0);
  for (std::size_t i = 0; i < samples.size(); ++i) {
    if (distances[i] > limit) samples[i].trust = 0;
  }
  std::erase_if(samples, [](const CueSample& sample) { return sample.trust <= 0; });
}

/// For each sample, how far the cue replaces the pose at rest: fully unless it has been missing a while.
std::vector<float> presenceByGaps(std::span<const CueSample> samples) {
  std::vector<float> presence(samples.size(), 0);
  for (const bool backwards : {false, true}) {
    std::optional<Seconds> seen;
    for (std::size_t step = 0; step < samples.size(); ++step) {
      const std::size_t i = backwards ? samples.size() - 1 - step : step;
      if (samples[i].trust > 0) seen = samples[i].time;
      if (seen) presence[i] = std::max(presence[i], easeBetween(1.2, 0.4, std::abs(samples[i].time - *seen)));
    }
  }
  return presence;
}

/// The same for a leg, by how much of the surrounding seconds it is tracked.
std::vector<float> presenceByShare(std::span<const CueSample> samples) {
  constexpr Seconds kReach = 1;
  std::vector<float> presence(samples.size());
  std::size_t first = 0;
  std::size_t end = 0;
  int tracked = 0;
  for (std::size_t i = 0; i < samples.size(); ++i) {
    for (; end < samples.size() && samples[end].time <= samples[i].time + kReach; ++end)
      tracked += samples[end].trust >= 1 ? 1 : 0;
    for (; samples[first].time < samples[i].time - kReach; ++first)
      tracked -= samples[first].trust >= 1 ? 1 : 0;
    presence[i] = easeBetween(0.2, 0.5, tracked / static_cast<double>(end - first));
  }
  return presence;
}

Vec3 valueAt(std::span<const Vec3> curve, Seconds time) {
  const double position = std::clamp(time * kSolveRate, 0.0, static_cast<double>(curve.size() - 1));
  const auto frame = static_cast<std::size_t>(position);
  return glm::mix(curve[frame], curve[std::min(frame + 1, curve.size() - 1)],
                  static_cast<float>(position - static_cast<double>(frame)));
}

/// The smoothest curve that strays from the tracked samples by no more than their own jitter, or the leeway.
std::vector<Vec3> fitWithinJitter(const CueTraits& traits, std::span<const CueSample> samples,
                                  std::size_t count, float noise) {
  std::vector<float> sizes = residuals(samples);
  const float leeway = traits.leeway * 1.3F * kDegree * std::max(1.0F, noise / 0.0065F);
  const float usual = std::min(leeway, 0.9F * quantile(sizes, 0.5F));
  const float rare = std::min(5 * leeway, 0.9F * quantile(sizes, 0.95F));
  std::vector<CueSample> weighed(samples.begin(), samples.end());
  for (float cutoff = traits.cutoff;; cutoff *= 1.25F) {
    // The tracker's guesses get no more bandwidth for the speed of what it sees.
    for (std::size_t i = 0; i < samples.size(); ++i) {
      if (samples[i].trust <= kInferredTrust) weighed[i].trust = samples[i].trust * traits.cutoff / cutoff;
    }
    std::vector<Vec3> curve = fitSpline(weighed, cutoff, count, kSolveRate);
    if (traits.leeway <= 0 || cutoff > kSolveRate / 3) return curve;
    sizes.clear();
    for (const CueSample& sample : samples) {
      if (sample.trust >= 1) sizes.push_back(glm::distance(sample.value, valueAt(curve, sample.time)));
    }
    if (quantile(sizes, 0.5F) <= usual && quantile(sizes, 0.95F) <= rare) return curve;
  }
}

/// Limiting forwards makes a jump late and backwards early; their mean is on time.
void limitSpeed(const CueTraits& traits, std::vector<Vec3>& curve) {
  std::vector<Vec3> early = curve;
  for (std::size_t i = 1; i < curve.size(); ++i) {
    const std::size_t back = curve.size() - 1 - i;
    curve[i] = stepTowards(traits, curve[i - 1], curve[i], 1 / kSolveRate);
    early[back] = stepTowards(traits, early[back + 1], early[back], 1 / kSolveRate);
  }
  for (std::size_t i = 0; i < curve.size(); ++i) {
    curve[i] = (curve[i] + early[i]) / 2.0F;
    if (traits.isDirection) curve[i] = unitOr(curve[i], early[i]);
    if (i > 0) curve[i] = stepTowards(traits, curve[i - 1], curve[i], 1 / kSolveRate);
  }
}

/// From a level for each sample to one for each frame.
std::vector<float> levelsAtFrames(std::span<const CueSample> samples, std::span<const float> presence,
                                  std::size_t count) {
  std::vector<CueSample> levels;
  levels.reserve(samples.size());
  for (std::size_t i = 0; i < samples.size(); ++i) levels.push_back({samples[i].time, kX * presence[i], 1});
  std::vector<float> frames(count);
  std::ranges::transform(fitSpline(levels, 3, count, kSolveRate), frames.begin(),
                         [](Vec3 level) { return saturate(level.x * 1.02F - 0.01F); });
  return frames;
}

}  // namespace

std::vector<float> presenceOf(std::span<const CueSample> samples, std::size_t count) {
  return levelsAtFrames(samples, presenceByGaps(samples), count);
}

std::vector<Vec3> smoothEvenly(std::vector<CueSample> samples, float cutoff, bool spikes, std::size_t count) {
  const Vec3 first = samples.front().value;
  if (std::ranges::all_of(samples, [&](const CueSample& sample) { return sample.value == first; }))
    return {count, first};
  Vec3 before = first;
  for (std::size_t i = 1; spikes && i + 1 < samples.size(); ++i) {
    const Vec3 after = samples[i + 1].value;
    const Vec3 own = samples[i].value;
    if (samples[i + 1].time - samples[i - 1].time < kNeighbourly)
      samples[i].value = glm::clamp(own, glm::min(before, after), glm::max(before, after));
    before = own;
  }
  return fitSpline(samples, cutoff, count, kSolveRate);
}

float jitterOf(std::span<const CueSample> samples) {
  std::vector<float> sizes = residuals(samples);
  return quantile(sizes, 0.5F);
}

std::vector<Estimate> smoothCue(const CueTraits& traits, std::vector<CueSample> samples, std::size_t count,
                                float noise) {
  const auto isUnseen = [](const CueSample& sample) { return sample.trust <= 0; };
  std::vector<Estimate> frames(count, {traits.isDirection ? kX : Vec3(0), 0});
  if (std::ranges::all_of(samples, isUnseen)) return frames;
  const std::vector<float> presence =
      levelsAtFrames(samples, traits.isLeg ? presenceByShare(samples) : presenceByGaps(samples), count);
  std::erase_if(samples, isUnseen);

  dropSpikes(traits, samples);
  std::vector<Vec3> curve = fitWithinJitter(traits, samples, count, noise);
  if (traits.isDirection) {
    for (Vec3& direction : curve) direction = unitOr(direction, kX);
  }
  limitSpeed(traits, curve);
  for (std::size_t i = 0; i < count; ++i) frames[i] = {curve[i], presence[i]};
  return frames;
}

}  // namespace gestura::impl::inline capture
