#include "capture/filter/spline_fit.hpp"

#include "capture/statistics.hpp"

namespace gestura::impl::inline capture {
namespace {

/// Least squares in which each term joins up to three neighbouring frames.
class BandedSystem {
 public:
  explicit BandedSystem(std::size_t size) : rows_(size + 2) {}

  /// Asks that the frames from `first`, times `factors`, add up to `goal`.
  void add(std::size_t first, std::array<double, 3> factors, glm::dvec3 goal, double weight) {
    for (std::size_t i = 0; i < 3; ++i) {
      Row& row = rows_[first + i];
      row.right += goal * (weight * factors[i]);
      for (std::size_t j = i; j < 3; ++j) row.band[j - i] += weight * factors[i] * factors[j];
    }
  }

  std::vector<Vec3> solve() {
    const std::size_t size = rows_.size() - 2;
    for (std::size_t i = 0; i < size; ++i) {
      const Row& pivot = rows_[i];
      for (std::size_t k = 1; k < 3; ++k) {
        const double factor = pivot.band[k] / pivot.band[0];
        rows_[i + k].right -= pivot.right * factor;
        for (std::size_t j = k; j < 3; ++j) rows_[i + k].band[j - k] -= pivot.band[j] * factor;
      }
    }
    std::vector<Vec3> result(size);
    for (std::size_t i = size; i-- > 0;) {
      Row& row = rows_[i];
      row.right =
          (row.right - rows_[i + 1].right * row.band[1] - rows_[i + 2].right * row.band[2]) / row.band[0];
      result[i] = row.right;
    }
    return result;
  }

 private:
  struct Row {
    std::array<double, 3> band{};  ///< From the diagonal rightwards.
    glm::dvec3 right{0};
  };
  std::vector<Row> rows_;
};

double usualStep(std::span<const CueSample> samples) {
  std::vector<float> steps;
  steps.reserve(samples.size());
  for (std::size_t i = 1; i < samples.size(); ++i)
    steps.push_back(static_cast<float>(samples[i].time - samples[i - 1].time));
  return std::clamp(quantile(steps, 0.5F), 1e-3F, 0.2F);
}

}  // namespace

std::vector<Vec3> fitSpline(std::span<const CueSample> samples, float cutoff, std::size_t count, float rate) {
  constexpr Seconds kCoasting = 0.15;  // How long a movement carries on into a gap.
  constexpr Seconds kCrossing = 0.8;   // How long before the end of a gap the way across begins.
  BandedSystem system(count);
  const double stiffness = std::pow(rate / (2 * kPi * cutoff), 4);
  const double tension = stiffness / std::pow(kCoasting * rate, 2);
  for (std::size_t i = 0; i + 1 < count; ++i) {
    system.add(i, {1, -1, 0}, glm::dvec3(0), tension);
    if (i + 2 < count) system.add(i, {1, -2, 1}, glm::dvec3(0), stiffness);
  }
  const double framesEach = usualStep(samples) * rate;
  const auto pull = [&](Seconds time, const CueSample& sample) {
    const double position = std::clamp(time * rate, 0.0, static_cast<double>(count - 1));
    const double past = position - std::floor(position);
    const double squared = static_cast<double>(sample.trust) * sample.trust;
    system.add(static_cast<std::size_t>(position), {1 - past, past, 0}, sample.value,
               framesEach * squared * squared);
  };
  for (std::size_t i = 0; i < samples.size(); ++i) {
    pull(samples[i].time, samples[i]);
    const Seconds leaving = i + 1 < samples.size() ? samples[i + 1].time - kCrossing : 0;
    const auto waits = static_cast<int>((leaving - samples[i].time) / kCoasting);
    for (int wait = 1; wait < waits; ++wait) pull(samples[i].time + (wait + 1) * kCoasting, samples[i]);
  }
  return system.solve();
}

}  // namespace gestura::impl::inline capture
