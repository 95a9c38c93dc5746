#pragma once

#include <optional>
#include <string>

#include "gesture/plan/plan_settings.hpp"
#include "gesture/plan/timeline.hpp"

namespace gestura::impl::inline gesture {

/// The first moment at which an arm is free to leave what it is doing.
struct Departure {
  Seconds time = 0;
  Moving<ArmOutline> outline;
  Seconds restsAt = 0;              ///< When it would be back at rest, left to itself.
  const Playback* after = nullptr;  ///< The gesture whose pose it could hold.
};

/// At the end of its stroke; or if `early`, at its earliest leave.
Departure departureFrom(const Playback& playback, Side side, bool early);

/// How an arm gets to a gesture.
struct Route {
  enum class Kind : std::uint8_t { OwnPreparation, HurryFromRest, Direct };
  Kind kind = Kind::OwnPreparation;
  Seconds arrive = 0;  ///< From here on the gesture plays as it is.
  bool leavesEarly = false;
};

/// Judges and shapes one arm's moves between gestures.
class Linker {
 public:
  Linker(const Physique& physique, const BaseMotion& base, const PlanSettings& settings, Side side);

  /// The route that loses least of `next`, if any is within the limits.
  std::optional<Route> route(const Departure& from, const Playback& next) const;

  /// Why there is no route, with its numbers.
  std::string obstacle(const Departure& from, const Playback& next) const;

  /// The way to `next`, and all of it. `held` is the departure's gesture. `leaving` is the whole arm there,
  /// or null if that gesture gives it.
  Segment shape(const Departure& from, const CuePtr& held, const Moving<ArmPose>* leaving, const CuePtr& next,
                Route route) const;

  /// Sets this arm's `detours`, where the base pose is not the one that the gesture was made for.
  void curveAroundBody(Playback& playback, Playback::Detours& detours) const;

  Seconds timeToRest(const ArmOutline& from, Seconds time) const;
  Segment returnToRest(const Moving<ArmPose>& leaving, Seconds time, Seconds arrive) const;

  Moving<ArmOutline> outline(const Moving<ArmPose>& arm) const;

 private:
  Departure restingDeparture(Seconds time) const;
  Travel<ArmOutline> sketch(const Departure& from, const Playback& next, Seconds arrive) const;

  /// A hand that leaves or reaches the head must give way to it, and would jolt in a hurry.
  Seconds shortestByHead(const Travel<ArmOutline>& travel) const;
  bool isPossible(const Travel<ArmOutline>& travel) const;
  std::optional<Seconds> earliestArrival(const Departure& from, const Playback& next, bool allowLate) const;
  Seconds preferredLeave(const Departure& from, const Playback& next, const Travel<ArmOutline>& travel) const;

  /// The arm at `time` in `playback`, over the posture as it is at `restTime`. Sets `wrist` to its wrist.
  TravelEnd endOn(const Playback& playback, Seconds time, Seconds restTime, Vec3& wrist) const;
  void curveAroundBody(Segment& segment, const ArmPose& rest) const;
  void fitWithinLimits(Travel<ArmOutline>& travel, Vec3 arc) const;

  const Physique& physique_;
  const BaseMotion& base_;
  const PlanSettings& settings_;
  Side side_;
  SpeedLimits limits_;
  Vec3 shoulder_;
};

}  // namespace gestura::impl::inline gesture
