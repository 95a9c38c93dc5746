#include "gesture/plan/timing.hpp"

#include <numeric>

namespace gestura::impl::inline gesture {
namespace {

using Phases = Durations::Phases;

constexpr Seconds kTolerance = 1e-6;
constexpr float kFastestStroke = 2;

// Of a minimum-jerk move over unit distance in unit time.
constexpr float kPeakSpeed = 1.875F;
constexpr float kPeakAcceleration = 5.77F;

Seconds total(const Phases& phases, int from, int to) {
  return std::accumulate(phases.begin() + from, phases.begin() + to, 0.0);
}

/// Changes the phases from point `from` to point `to` so that they last `available` together.
void distribute(const Phases& shortest, int from, int to, Seconds available, Phases& phases) {
  const auto within = [&](int phase) { return phase >= from && phase < to; };
  Seconds spare = available - total(phases, from, to);
  if (spare >= 0) {
    const Seconds length = total(phases, from, to);
    if (within(kStrokeEnd) || within(kReady) || length <= 0) {
      phases[within(kStrokeEnd) ? kStrokeEnd : within(kReady) ? kReady : to - 1] += spare;
    } else {
      for (int phase = from; phase < to; ++phase) phases[phase] *= available / length;
    }
    return;
  }
  for (const auto& pair : {std::array{kReady, kStrokeEnd}, {kStart, kRelax}, {kStrokeStart, kStroke}}) {
    Seconds slack = 0;
    for (const SyncPoint phase : pair) slack += within(phase) ? phases[phase] - shortest[phase] : 0;
    if (slack <= 0) continue;
    const Seconds taken = std::min(slack, -spare);
    for (const SyncPoint phase : pair)
      phases[phase] -= within(phase) ? (phases[phase] - shortest[phase]) * taken / slack : 0;
    spare += taken;
  }
}

/// The points that are fixed, in order.
class FixedPoints {
 public:
  explicit FixedPoints(const FixedTimes& fixed) {
    for (const SyncPoint point : kSyncPoints) {
      if (fixed[point]) points_[size_++] = point;
    }
  }

  std::size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }
  int front() const { return points_[0]; }
  int operator[](std::size_t index) const { return points_[index]; }

 private:
  std::array<SyncPoint, kSyncPointCount> points_{};
  std::size_t size_ = 0;
};

/// The one to give up first among points that are too close together or too early, if any.
std::optional<int> pointToRelease(const Durations& durations, const FixedTimes& fixed, Seconds earliest,
                                  bool keepStroke) {
  const FixedPoints points(fixed);
  const auto fromStroke = [&](int point) {
    return total(durations.natural, std::min<int>(point, kStroke), std::max<int>(point, kStroke)) +
           kTolerance * std::abs(point - kStroke);
  };
  std::optional<int> farthest;
  const auto consider = [&](int point) {
    if (!farthest || fromStroke(point) > fromStroke(*farthest)) farthest = point;
  };
  for (std::size_t i = 0; i + 1 < points.size(); ++i) {
    if (*fixed[points[i + 1]] - *fixed[points[i]] + kTolerance >=
        total(durations.shortest, points[i], points[i + 1]))
      continue;
    consider(points[i]);
    consider(points[i + 1]);
  }
  if (farthest || points.empty()) return farthest;
  const int first = points.front();
  const bool placesStroke = first == kStroke || (!fixed[kStroke] && std::abs(first - kStroke) == 1);
  const bool tooEarly = *fixed[first] - earliest + kTolerance < total(durations.shortest, kStart, first);
  return tooEarly && !(keepStroke && placesStroke) ? std::optional(first) : std::nullopt;
}

Timing releaseImpossible(const Durations& durations, FixedTimes& fixed, Seconds earliest, bool keepStroke) {
  Timing timing;
  while (const std::optional<int> point = pointToRelease(durations, fixed, earliest, keepStroke)) {
    fixed[*point].reset();
    ++timing.released;
  }
  for (const SyncPoint point : kSyncPoints) timing.fixed[point] = fixed[point].has_value();
  if (FixedPoints(fixed).empty()) fixed[kStart] = earliest;
  return timing;
}

SyncTimes layOut(const Phases& phases, const FixedTimes& fixed) {
  const int first = FixedPoints(fixed).front();
  SyncTimes sync;
  sync[kStart] = *fixed[first] - total(phases, kStart, first);
  for (int point = kReady; point <= kEnd; ++point)
    sync[point] = fixed[point].value_or(sync[point - 1] + phases[point - 1]);
  // Rounding must not push a free point past a fixed one.
  for (int point = kRelax; point >= kStart; --point) sync[point] = std::min(sync[point], sync[point + 1]);
  return sync;
}

}  // namespace

SpeedLimits::SpeedLimits(const PlanSettings& settings, float size)
    : meanSpeed(settings.gestureSpeedThreshold * size),
      peakSpeed((settings.trunkFollows ? 1.72F : 1.8F) * meanSpeed),
      peakAcceleration(
          (settings.trunkFollows ? 35.0F : 40.0F) * size *
          std::max(1.0F, settings.gestureSpeedThreshold * settings.gestureSpeedThreshold / (1.5F * 1.5F))),
      peakTurning(6 * peakAcceleration / size) {}

Seconds SpeedLimits::shortestTurn(float angle) const {
  return std::max<Seconds>(kShortestMove, std::sqrt(kPeakAcceleration * angle / peakTurning));
}

Seconds SpeedLimits::shortestMove(float distance) const {
  return std::max<Seconds>({kShortestMove, kPeakSpeed * distance / peakSpeed,
                            std::sqrt(kPeakAcceleration * distance / peakAcceleration)});
}

float tempoOf(const FittedGesture& gesture, const StyleWeights& weights, PerSide<bool> moves) {
  float tempo = (weights.arms[moves[kLeft] ? kLeft : kRight].tempo +
                 weights.arms[moves[kRight] ? kRight : kLeft].tempo) /
                2;
  for (const Side side : kSides) {
    if (!moves[side] || tempo <= 1) continue;
    for (const ArmMove& move : gesture.bases[side].moves)
      tempo = std::min(tempo, std::max(1.0F, kRoomForTiming * headroomOf(move, weights.arms[side])));
  }
  return std::min(tempo, gesture.fastestTempo);
}

Durations durationsOf(const StyledGesture& styled, const PerSide<ArmOutline>& rest,
                      const SpeedLimits& limits) {
  const FittedGesture& gesture = *styled.gesture;
  Durations durations;
  for (int phase = kStart; phase < kEnd; ++phase)
    durations.natural[phase] = (gesture.sync[phase + 1] - gesture.sync[phase]) / styled.tempo;

  for (const auto& [phase, hold] : {std::pair(kStart, kReady), {kRelax, kStrokeEnd}}) {
    float detour = 0;
    float longer = 0;  // For its style.
    for (const Side side : kSides) {
      if (!styled.moves[side]) continue;
      const Track<ArmOutline>& outline = gesture.outlines[side];
      const Vec3 ownRest = (phase == kStart ? outline.frames.front() : outline.frames.back()).wrist;
      detour = std::max(detour, glm::distance(rest[side].wrist, ownRest));
      const ArmWeights& weights = styled.styling->planned.arms[side];
      if (!styled.displaces(weights)) continue;
      const FrameMix mix = outline.mixAt(static_cast<float>(gesture.sync[phase == kStart ? kReady : kRelax]));
      const Vec3 way = outline.at(mix).wrist - ownRest;
      longer =
          std::max(longer, glm::length(way + styled.offsetAt(side, weights, mix).wrist) - glm::length(way));
    }
    constexpr Seconds kUnhurried = 1.8;  // Times the shortest move.
    const Seconds fastest = limits.shortestMove(gesture.phases[phase].path + detour + longer);
    Seconds& natural = durations.natural[phase];
    natural = std::max({natural, kUnhurried * limits.shortestMove(detour), std::min(fastest, 4 * natural)});
    // A hold in which the hand still travels can be given up only by hurrying the move beside it.
    const float path = gesture.phases[phase].path + gesture.phases[hold].path + detour + longer;
    const Seconds both = std::min(limits.shortestMove(path), natural + durations.natural[hold]);
    durations.shortest[phase] = std::min(natural, both);
    durations.shortest[hold] = both - durations.shortest[phase];
  }

  durations.shortestUnasked = durations.shortest;
  for (const SyncPoint phase : {kStrokeStart, kStroke}) {
    const PhaseMotion& motion = gesture.phases[phase];
    // The trunk's own turn hurries with the arm, and may add a twentieth to its limit.
    float speed = motion.peakSpeed;
    for (const StyleBases& bases : gesture.bases) {
      for (const ArmMove& move : bases.moves) {
        if (move.start < gesture.sync[phase + 1] && move.end > gesture.sync[phase] + 0.1)
          speed = std::max(speed, move.speed * gesture.size / 1.05F);
      }
    }
    const float rate =
        std::min(limits.peakSpeed / std::max(speed, 0.01F),
                 std::sqrt(0.8F * limits.peakAcceleration / std::max(motion.peakAcceleration, 0.01F))) /
        styled.tempo;
    // Effort's own change of pace counts towards the most that a stroke is sped up.
    const float fastest = std::max(1.0F, kFastestStroke / styled.tempo);
    durations.shortest[phase] = durations.natural[phase] / fastest;
    durations.shortestUnasked[phase] = durations.natural[phase] / std::clamp(rate, 1.0F, fastest);
  }
  return durations;
}

Timing fitTiming(const Durations& asGiven, FixedTimes fixed, Seconds earliest) {
  // A script may close a hold altogether; its movement then joins the preparation or retraction.
  Durations durations = asGiven;
  for (const auto& [hold, move] : {std::pair(kReady, kStart), {kStrokeEnd, kRelax}}) {
    if (!fixed[hold] || !fixed[hold + 1]) continue;
    const Seconds closed = std::clamp(durations.shortest[hold] - (*fixed[hold + 1] - *fixed[hold]), 0.0,
                                      durations.shortest[hold]);
    for (Phases* phases : {&durations.natural, &durations.shortest, &durations.shortestUnasked}) {
      (*phases)[hold] -= closed;
      (*phases)[move] += closed;
    }
  }

  Timing timing = releaseImpossible(durations, fixed, earliest, true);
  const FixedPoints points(fixed);
  Phases phases = durations.natural;
  for (std::size_t i = 0; i + 1 < points.size(); ++i) {
    distribute(durations.shortest, points[i], points[i + 1], *fixed[points[i + 1]] - *fixed[points[i]],
               phases);
  }
  const Seconds lead = *fixed[points.front()] - earliest;
  if (lead < total(phases, kStart, points.front()))
    distribute(durations.shortestUnasked, kStart, points.front(), lead, phases);
  timing.sync = layOut(phases, fixed);
  if (timing.sync[kStart] + kTolerance < earliest) {
    timing.shortfall = earliest - timing.sync[kStart];
  } else {
    for (Seconds& time : timing.sync) time = std::max(time, earliest);
  }
  return timing;
}

Timing stretchTiming(const SyncTimes& natural, FixedTimes fixed, Seconds earliest) {
  constexpr Seconds kFastest = 4;
  Durations durations;
  for (int phase = kStart; phase < kEnd; ++phase) {
    durations.natural[phase] = natural[phase + 1] - natural[phase];
    durations.shortest[phase] = durations.natural[phase] / kFastest;
  }
  Timing timing = releaseImpossible(durations, fixed, earliest, false);
  const int first = FixedPoints(fixed).front();
  if (*fixed[first] - natural[first] < earliest) fixed[kStart] = fixed[kStart].value_or(earliest);
  const FixedPoints points(fixed);
  Phases phases = durations.natural;
  for (std::size_t i = 0; i + 1 < points.size(); ++i) {
    const Seconds length = total(durations.natural, points[i], points[i + 1]);
    const Seconds available = *fixed[points[i + 1]] - *fixed[points[i]];
    for (int phase = points[i]; phase < points[i + 1]; ++phase)
      phases[phase] *= length > 0 ? available / length : 0;
  }
  timing.sync = layOut(phases, fixed);
  return timing;
}

}  // namespace gestura::impl::inline gesture
