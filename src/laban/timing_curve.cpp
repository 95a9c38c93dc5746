#include "laban/timing_curve.hpp"

#include <algorithm>
#include <cmath>

namespace gestura::impl::inline laban {
namespace {

// Where anticipation turns round, and where the overshoot does.
constexpr double kFirstKnot = 0.01;
constexpr double kLastKnot = 0.99;

double peakOf(const EffortParameters& parameters) {
  const double inflection = parameters.inflection;
  return (2 + parameters.anticipation * inflection + parameters.overshoot * (1 - inflection)) /
         (kLastKnot - kFirstKnot);
}

/// The way that is made backwards at up to `speed`, beside a climb to `peak` that takes `width`.
double backwards(double speed, double peak, double width) {
  return speed > 0 ? speed * (kFirstKnot + width * speed / (peak + speed)) / 2 : 0;
}

}  // namespace

double anticipationOf(const EffortParameters& parameters) {
  return backwards(parameters.anticipation, peakOf(parameters), parameters.inflection - kFirstKnot);
}

double overshootOf(const EffortParameters& parameters) {
  return backwards(parameters.overshoot, peakOf(parameters), kLastKnot - parameters.inflection);
}

double progressAt(const EffortParameters& parameters, double t) {
  const double inflection = parameters.inflection;
  const double peak = peakOf(parameters);
  const std::array<double, 5> times{0, kFirstKnot, inflection, kLastKnot, 1};
  const std::array<double, 5> speeds{0, -parameters.anticipation, peak, -parameters.overshoot, 0};
  const double u = std::pow(std::clamp(t, 0.0, 1.0), parameters.timeExponent);
  double progress = 0;
  for (std::size_t i = 0; i + 1 < times.size(); ++i) {
    const double width = times[i + 1] - times[i];
    const double covered = std::clamp(u - times[i], 0.0, width);
    progress += speeds[i] * covered + (speeds[i + 1] - speeds[i]) * covered * covered / (2 * width);
  }
  return progress;
}

double neutralTimeOf(double progress) {
  const double share = std::clamp(progress, 0.0, 1.0);
  const double fromEnd = kFirstKnot + (0.5 - kFirstKnot) * std::sqrt(2 * std::min(share, 1 - share));
  return share < 0.5 ? fromEnd : 1 - fromEnd;
}

}  // namespace gestura::impl::inline laban
