#include "formats/recording/clock.hpp"

#include <fmt/core.h>

#include <map>

#include "body/model/motion_limits.hpp"
#include "core/diagnostics.hpp"
#include "core/text.hpp"
#include "formats/recording/column_name.hpp"
#include "formats/recording/sampling.hpp"

namespace gestura::impl::inline formats {
namespace {

using Frames = std::vector<BodyFrame>;

/// From each body's frame to its next, in order of time.
std::vector<double> stepsOf(const Frames& frames) {
  std::map<std::uint64_t, std::vector<double>> times;
  for (const BodyFrame& frame : frames) {
    if (!std::isnan(frame.time)) times[frame.id].push_back(frame.time);
  }
  std::vector<double> steps;
  for (auto& [id, own] : times) {
    std::ranges::sort(own);
    for (std::size_t i = 1; i < own.size(); ++i) steps.push_back(own[i] - own[i - 1]);
  }
  return steps;
}

void numberFrames(Frames& frames) {
  std::map<std::uint64_t, double> latest;
  double now = 0;
  for (BodyFrame& frame : frames) {
    if (const auto seen = latest.find(frame.id); seen != latest.end() && seen->second == now) ++now;
    frame.time = latest[frame.id] = now;
  }
}

/// Seconds per unit of a clock that usually advances by `step`.
double judgeUnit(const Draft& draft, double step, double rate, bool rateGiven) {
  const double named = timeUnitIn(draft.clock);
  if (named * step > 0.002 && named * step < 5) return named;
  const bool whole = step == std::round(step);
  if (step <= 3) return whole ? 1 / rate : 1;

  // Microseconds and ticks are only ten times apart, so a rate that trackers really use decides.
  std::vector<std::string> readings;
  double unit = 0;
  for (const auto& [name, seconds] : {std::pair{"ms", 1e-3}, {"us", 1e-6}, {"ticks", 1e-7}, {"ns", 1e-9}}) {
    const double fps = 1 / (step * seconds);
    if ((fps > 11.5 && fps < 35) || (fps > 55 && fps < 65)) return seconds;
    if (fps < 2 || fps > 130) continue;
    readings.push_back(fmt::format("{:.3g} frames a second in {}", fps, name));
    unit = seconds;
  }
  if (readings.size() == 1) return unit;
  if (rateGiven) return 1 / (rate * (readings.empty() && whole && step < 100 ? 1 : step));
  fail({draft.recording.file, draft.lines.front()},
       fmt::format("the times advance by {:.6g} a frame, which is {}; give --time-unit, or --rate", step,
                   readings.empty() ? "no usual rate in any unit" : joined(readings, " or ")));
}

/// A frame without a time follows the one before it, or leads up to the first that has one.
void fillTimes(Frames& frames, Seconds step) {
  const auto first =
      std::ranges::find_if(frames, [](const BodyFrame& frame) { return !std::isnan(frame.time); });
  Seconds last = first->time - step * static_cast<double>(first - frames.begin() + 1);
  for (BodyFrame& frame : frames) {
    if (std::isnan(frame.time)) frame.time = last + step;
    last = frame.time;
  }
}

/// A clock that falls back now and then was restarted. One that falls back all the time has been sorted.
void joinRestarts(Draft& draft, Seconds step, const WarningHandler& onWarning) {
  Frames& frames = draft.recording.frames;
  std::vector<std::size_t> restarts;
  std::size_t falls = 0;
  for (std::size_t i = 1; i < frames.size(); ++i) {
    const Seconds fall = frames[i].id == frames[i - 1].id ? frames[i - 1].time - frames[i].time : 0;
    falls += fall > 0 ? 1 : 0;
    if (fall > 5 * step) restarts.push_back(i);
  }
  if (restarts.empty() || 10 * falls > frames.size()) return;
  warn(onWarning, {draft.recording.file, draft.lines[restarts.front()]},
       "the time goes back; the frames from here on were put after those before");
  Seconds shift = 0;
  for (std::size_t i = restarts.front(); i < frames.size(); ++i) {
    if (std::ranges::binary_search(restarts, i)) shift = frames[i - 1].time + step - frames[i].time;
    frames[i].time += shift;
  }
}

void requireBoundedLength(const Draft& draft) {
  const Frames& frames = draft.recording.frames;
  const auto [earliest, latest] = std::ranges::minmax_element(frames, {}, &BodyFrame::time);
  const auto jumpTo = [&](std::size_t i) {
    return i == 0 ? 0 : std::abs(frames[i].time - frames[i - 1].time);
  };
  std::size_t worst = 0;
  for (std::size_t i = 1; i < frames.size(); ++i) worst = jumpTo(i) > jumpTo(worst) ? i : worst;
  checkLength(latest->time - earliest->time, frames.size(), {draft.recording.file, draft.lines[worst]});
}

/// Keeps sums and differences of times finite, in any unit.
void requireOrdinaryTimes(const Draft& draft) {
  const Frames& frames = draft.recording.frames;
  for (std::size_t i = 0; i < frames.size(); ++i) {
    if (!(std::abs(frames[i].time) > kLargestTimestamp)) continue;
    fail({draft.recording.file, draft.lines[i]},
         fmt::format("the time {:g} is beyond the limit of {:g}; mend or delete the frame", frames[i].time,
                     kLargestTimestamp));
  }
}

}  // namespace

void setClock(Draft& draft, const RecordingHints& hints) {
  Frames& frames = draft.recording.frames;
  // A row of zeros has no time either.
  for (BodyFrame& frame : frames) {
    const bool blank = frame.time == 0 && frame.state == SkeletonTracking::NotTracked;
    if (!std::isfinite(frame.time) || (blank && draft.secondsPerUnit == 0)) frame.time = NAN;
  }
  requireOrdinaryTimes(draft);
  std::vector<double> steps = stepsOf(frames);
  const std::size_t repeats = std::erase(steps, 0.0);
  const double rate = hints.rate > 0 ? hints.rate : draft.recording.device.fps;
  const bool coarse = repeats > 6 * steps.size();
  if (coarse) {
    warn(
        hints.onWarning, {draft.recording.file},
        fmt::format("the times hardly change, so {} frames a second are assumed; --rate sets another", rate));
  }
  const bool untimed =
      coarse || std::ranges::all_of(frames, [](const BodyFrame& frame) { return std::isnan(frame.time); });
  if (untimed) numberFrames(frames);
  const double step = untimed || steps.empty() ? 1 : middleOf(steps);

  double unit = hints.secondsPerUnit > 0 ? hints.secondsPerUnit : draft.secondsPerUnit;
  if (untimed || (unit == 0 && draft.countsFrames)) unit = 1 / rate;
  if (unit == 0) unit = judgeUnit(draft, step, rate, hints.rate > 0);
  for (BodyFrame& frame : frames) frame.time *= unit;
  fillTimes(frames, step * unit);
  joinRestarts(draft, step * unit, hints.onWarning);
  requireBoundedLength(draft);
  std::ranges::stable_sort(frames, {}, &BodyFrame::time);
}

}  // namespace gestura::impl::inline formats
