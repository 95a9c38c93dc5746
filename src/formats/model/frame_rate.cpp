#include "formats/model/frame_rate.hpp"

#include <limits>

namespace gestura::impl::inline formats {
namespace {

constexpr double kSlowestKeyRate = 5;  // Sparser keys are poses, not frames.
constexpr double kFastestKeyRate = 1000;

/// The mean of the intervals near the lower quartile, as exporters drop keys but never add any.
double commonInterval(const std::vector<float>& times) {
  std::vector<float> intervals;
  for (std::size_t key = 1; key < times.size(); ++key) {
    const float interval = times[key] - times[key - 1];
    if (interval * kFastestKeyRate > 0.9) intervals.push_back(interval);
  }
  if (intervals.empty()) return std::numeric_limits<double>::infinity();
  std::ranges::sort(intervals);
  const float quartile = intervals[intervals.size() / 4];
  std::erase_if(intervals, [&](float interval) { return std::abs(interval - quartile) > quartile / 4; });
  double sum = 0;
  for (const float interval : intervals) sum += interval;
  return sum / static_cast<double>(intervals.size());
}

}  // namespace

double rateOfInterval(double seconds) {
  const double rate = 1 / seconds;
  const double whole = std::round(rate);
  if (whole < 1) return rate;
  for (const double unit : {1e-4, 1e-5}) {
    const bool isRounded = std::abs(std::remainder(seconds, unit)) < unit * 1e-3;
    // A multiple of five comes first: 0.0042 is a rounding of both 1/240 and 1/238.
    const double round = 5 * std::round(rate / 5);
    for (const double candidate : {round, whole}) {
      if (isRounded && candidate > 0 && std::abs(1 / candidate - seconds) < unit * 0.7) return candidate;
    }
  }
  return std::abs(rate - whole) < whole * 5e-4 ? whole : rate;
}

void fitClipToKeys(Clip& clip) {
  std::vector<std::vector<float>*> curves;
  for (NodeTrack& track : clip.tracks)
    curves.insert(curves.end(), {&track.translation.times, &track.rotation.times, &track.scale.times});
  for (MorphTrack& track : clip.face.morphs) curves.push_back(&track.weight.times);
  for (ExpressionTrack& track : clip.face.expressions) curves.push_back(&track.weight.times);
  curves.push_back(&clip.face.gaze.times);
  std::erase_if(curves, [](const std::vector<float>* times) { return times->empty(); });
  if (curves.empty()) return;
  float start = curves[0]->front();
  float end = start;
  const std::vector<float>* densest = curves[0];
  for (const std::vector<float>* times : curves) {
    start = std::min(start, times->front());
    end = std::max(end, times->back());
    if (times->size() > densest->size()) densest = times;
  }
  clip.duration = end - start;
  const double interval = commonInterval(*densest);
  if (interval * kSlowestKeyRate < 1.01) clip.frameRate = static_cast<float>(rateOfInterval(interval));
  if (start == 0) return;
  for (std::vector<float>* times : curves) {
    for (float& time : *times) time -= start;
  }
}

}  // namespace gestura::impl::inline formats
