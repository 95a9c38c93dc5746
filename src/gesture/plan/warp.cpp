#include "gesture/plan/warp.hpp"

namespace gestura::impl::inline gesture {
namespace {

constexpr Seconds kEaseTime = 0.2;  ///< To gather or lose speed beside a rest or a hold.
constexpr double kSlowest = 1.6;    ///< Times its own length; a phase given more waits in a hold.

double rateOf(Seconds clipLength, Seconds length) { return length > 1e-6 ? clipLength / length : 0; }

/// A rate between two others that cannot make either side run backwards.
double between(double a, double b) { return a + b > 0 ? 2 * a * b / (a + b) : 0; }

/// The least time in which a hold phase can be crossed, given what still moves in it.
Seconds crossingTime(const FittedGesture& gesture, const SyncTimes& clip, SyncPoint hold) {
  const Seconds own = clip[hold + 1] - clip[hold];
  return std::min<Seconds>(own, std::max(own / 3, gesture.phases[hold].path / (0.8 * gesture.size)));
}

}  // namespace

Warp::Warp(const FittedGesture& gesture, float tempo, const SyncTimes& sync)
    : preparation_{sync[kStart], sync[kStart]} {
  SyncTimes clip = gesture.sync;
  for (Seconds& time : clip) time /= tempo;
  const Seconds rise = clip[kStroke] - clip[kStrokeStart];
  const Seconds fall = clip[kStrokeEnd] - clip[kStroke];
  const Seconds strokeStart = std::max(sync[kStrokeStart], sync[kStroke] - kSlowest * rise);
  const Seconds strokeEnd = std::min(sync[kStrokeEnd], sync[kStroke] + kSlowest * fall);
  double riseRate = rateOf(rise, sync[kStroke] - strokeStart);
  double fallRate = rateOf(fall, strokeEnd - sync[kStroke]);
  if (riseRate == 0) riseRate = fallRate > 0 ? fallRate : 1;
  if (fallRate == 0) fallRate = riseRate;
  // A short ending cannot afford to change pace, so it sets the rate at the stroke.
  const double strokeRate = std::min(fallRate, 2 * riseRate);

  prepare(gesture, clip, sync, strokeStart, riseRate);
  add(strokeStart, clip[kStrokeStart], riseRate);
  add(sync[kStroke], clip[kStroke], strokeRate);
  add(strokeEnd, clip[kStrokeEnd], fallRate);
  retract(gesture, clip, sync, strokeEnd, fallRate);

  for (Knot& knot : knots_) knot = {knot.time, knot.clipTime * tempo, knot.rate * tempo};
  stroke_ = static_cast<float>(gesture.sync[kStroke]);
  paceBefore_ = tempo * static_cast<float>(std::max(riseRate, rateOf(clip[kReady], preparation_.length())));
  paceAfter_ =
      tempo * static_cast<float>(std::max(fallRate, rateOf(clip[kEnd] - clip[kRelax], retraction_.length())));
}

void Warp::prepare(const FittedGesture& gesture, const SyncTimes& clip, const SyncTimes& sync,
                   Seconds strokeStart, double strokeRate) {
  const Seconds ownHold = clip[kStrokeStart] - clip[kReady];
  const Seconds lead = strokeStart - sync[kStart];
  const Seconds crossing =
      std::min(crossingTime(gesture, clip, kReady), lead * rateOf(ownHold, clip[kStrokeStart]));
  Seconds ready =
      std::min({sync[kReady], strokeStart - crossing, sync[kStart] + std::max(kSlowest * clip[kReady], 0.8)});
  const Seconds resume = strokeStart - ownHold;
  const bool holds = resume - ready >= kShortestHold;
  if (!holds && ownHold <= 0) ready = strokeStart;
  preparation_ = {sync[kStart], ready};
  resume_ = holds ? resume : ready;

  const double pace = rateOf(clip[kReady], ready - sync[kStart]);
  const double holdRate = ownHold > 0 ? rateOf(ownHold, strokeStart - ready) : strokeRate;
  add(sync[kStart], 0, 0);
  // Catching up early keeps the rest of the preparation at the clip's own timing.
  const Seconds caughtUp = std::min(1.5 * kEaseTime, preparation_.length() / 2);
  add(sync[kStart] + caughtUp, pace * caughtUp * (holds ? 1.15 : 1), pace * (holds ? 1.15 : 1));
  add(ready, clip[kReady], holds ? 0 : between(pace, holdRate));
  if (!holds) return;
  // Gathering speed from a standstill on time takes a small wind-up.
  add(std::max(ready, ownHold > kEaseTime ? resume : strokeStart - kEaseTime), clip[kReady], 0);
}

void Warp::retract(const FittedGesture& gesture, const SyncTimes& clip, const SyncTimes& sync,
                   Seconds strokeEnd, double strokeRate) {
  const Seconds ownHold = clip[kRelax] - clip[kStrokeEnd];
  const Seconds tail = sync[kEnd] - strokeEnd;
  const Seconds crossing = std::min(crossingTime(gesture, clip, kStrokeEnd),
                                    tail * rateOf(ownHold, clip[kEnd] - clip[kStrokeEnd]));
  Seconds relax = std::max({sync[kRelax], strokeEnd + crossing,
                            sync[kEnd] - std::max(kSlowest * (clip[kEnd] - clip[kRelax]), 1.0)});
  const Seconds resume = relax - ownHold;
  const bool holds = resume - strokeEnd >= kShortestHold;
  if (!holds && ownHold <= 0) relax = strokeEnd;
  retraction_ = {relax, sync[kEnd]};

  double pace = rateOf(clip[kEnd] - clip[kRelax], retraction_.length());
  if (holds) {
    // The hand overshoots a little and settles. If the clip's own hold drifts, that is left until it lets go.
    const bool drifts = gesture.phases[kStrokeEnd].path > 0.02F * gesture.size;
    const Seconds letGo = drifts ? std::max(resume, relax - crossing / 2) : resume;
    lastHold_ = {strokeEnd, letGo};
    add(std::min(strokeEnd + kEaseTime, letGo), clip[kStrokeEnd], 0);
    add(letGo, clip[kStrokeEnd], 0);
    if (drifts || ownHold < kEaseTime) {
      pace = rateOf(clip[kEnd] - clip[kStrokeEnd], sync[kEnd] - letGo - kEaseTime / 2);
      retraction_.start = letGo;
    } else {
      add(relax, clip[kRelax], between(pace, 1));
    }
  } else {
    add(relax, clip[kRelax], between(pace, ownHold > 0 ? rateOf(ownHold, relax - strokeEnd) : strokeRate));
  }
  const Seconds slowing = std::min(1.5 * kEaseTime, retraction_.length() / 2);
  const Seconds left = std::min(pace * slowing, 0.6 * (clip[kEnd] - knots_[count_ - 1].clipTime));
  add(sync[kEnd] - slowing, clip[kEnd] - left, rateOf(left, slowing));
  add(sync[kEnd], clip[kEnd], 0);
}

void Warp::add(Seconds time, Seconds clipTime, double rate) {
  const Knot knot{static_cast<float>(time - preparation_.start), static_cast<float>(clipTime),
                  static_cast<float>(rate)};
  if (count_ == 0 || knot.time > knots_[count_ - 1].time + 1e-5F) knots_[count_++] = knot;
}

}  // namespace gestura::impl::inline gesture
