#pragma once

#include <optional>
#include <string>

#include "gesture/plan_settings.hpp"
#include "gesture/timeline.hpp"

namespace gestura::impl {

/// What the body does beneath its gestures.
class BaseMotion {
 public:
  virtual ~BaseMotion() = default;
  virtual ArmPose armAt(Side side, Seconds time) const = 0;
  virtual void trunkAt(Seconds time, HumanPose& pose) const = 0;
};

/// The first moment at which an arm is free to leave what it is doing.
struct Departure {
  Seconds time = 0;
  Moving<ArmOutline> outline;
  Seconds restsAt = 0;              ///< When it would be back at rest, left to itself.
  const Playback* after = nullptr;  ///< The gesture whose pose it could hold.
};

Departure departureFrom(const Playback& playback, Side side);

/// How an arm gets to a gesture.
struct Route {
  enum class Kind : std::uint8_t { OwnPreparation, HurryFromRest, Direct };
  Kind kind = Kind::OwnPreparation;
  Seconds arrive = 0;  ///< From here on the gesture plays as it is.
};

/// Judges and shapes one arm's moves between gestures.
class Linker {
 public:
  Linker(const Physique& physique, const BaseMotion& base, const PlanSettings& settings, Side side);

  /// The route that loses least of `next`, if any is within the limits.
  std::optional<Route> route(const Departure& from, const Playback& next) const;

  /// Why there is no route, with its numbers.
  std::string obstacle(const Departure& from, const Playback& next) const;

  /// The transition along a route other than OwnPreparation. `leaving` is the whole arm at the departure.
  Transition shape(const Departure& from, const Moving<ArmPose>& leaving, const Playback& next,
                   Route route) const;

  Seconds timeToRest(const ArmOutline& from, Seconds time) const;
  Transition returnToRest(const Moving<ArmPose>& leaving, Seconds time, Seconds arrive) const;

  Moving<ArmOutline> outline(const Moving<ArmPose>& arm) const;

 private:
  Departure restingDeparture(Seconds time) const;
  Travel<ArmOutline> sketch(const Departure& from, const Playback& next, Seconds arrive) const;
  std::optional<Seconds> earliestArrival(const Departure& from, const Playback& next, bool allowLate) const;
  Seconds preferredLeave(const Departure& from, const Playback& next, const Travel<ArmOutline>& travel) const;
  void curveAroundBody(Travel<ArmPose>& travel) const;
  void fitWithinLimits(Travel<ArmPose>& travel, Travel<ArmOutline> plain) const;

  const Physique& physique_;
  const BaseMotion& base_;
  const PlanSettings& settings_;
  Side side_;
  SpeedLimits limits_;
  Vec3 shoulder_;
};

}  // namespace gestura::impl
