#pragma once

#include "gesture/plan/planner.hpp"

namespace gestura::impl::inline gesture {

/// What one plan starts from.
struct Situation {
  Seconds now;
  Seconds settledUntil;  ///< Gestures whose strokes come before this stay as they are.
  const BaseMotion& base;
  Requester& requester;
  std::vector<CuePtr> open;  ///< The others that have yet to finish their stroke.
};

inline bool isOpen(const Cue& cue, Seconds now) { return cue.playback.earliestLeave() > now; }

/// Where an arm takes a plan up: after the last gesture that is settled, or else at the present moment.
struct Origin {
  Departure departure;
  CuePtr settled;
  std::size_t segment = 0;  ///< The index of that gesture's, or of the present one.
  Moving<ArmPose> arm;      ///< At the present moment, as are the rest.
  CuePtr heading;           ///< The gesture that it is in or on its way to, if that stroke is not over.
  CuePtr finishing;         ///< The gesture that it may leave, though that has yet to reach `strokeEnd`.
  CuePtr held;              ///< The gesture that it is holding.
  bool stroking = false;    ///< It cannot be diverted.
  bool adrift = false;      ///< The gesture that it was in or on its way to has been abandoned.

  /// When it is out of any later gesture's way.
  Seconds end() const { return stroking ? heading->playback.sync()[kEnd] : departure.restsAt; }
};

Origin findOrigin(Side side, const Situation& situation, const Planner& planner, const Linker& linker);

}  // namespace gestura::impl::inline gesture
