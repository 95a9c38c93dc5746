#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "body/rig/bone.hpp"
#include "core/math.hpp"

namespace gestura::impl::inline capture {

/// The points of a person that trackers report: a joint's role. The right side repeats the left's order.
enum Point : std::uint8_t {
  kPelvisPoint,
  kSpinePoint,     ///< Anywhere between the pelvis and the shoulders.
  kNeckBasePoint,  ///< Between the shoulders.
  kHeadPoint,
  kNosePoint,
  kEarPoint,
  kShoulderPoint,
  kElbowPoint,
  kWristPoint,
  kHandPoint,  ///< The middle of the palm.
  kHandTipPoint,
  kThumbPoint,
  kIndexPoint,
  kLittlePoint,
  kHipPoint,
  kKneePoint,
  kAnklePoint,
  kHeelPoint,
  kToesPoint,
  kFirstRightPoint,
  kPointCount = 2 * kFirstRightPoint - kEarPoint
};

template <typename Value>
using PerPoint = std::array<Value, kPointCount>;

/// A point from kEarPoint to kToesPoint, on `side`.
constexpr Point onSide(Side side, Point left) {
  return static_cast<Point>(left + side * (kFirstRightPoint - kEarPoint));
}

/// As profiles spell it: "pelvis", "leftElbow".
std::string pointName(Point point);

/// How to read a joint's orientation.
struct JointAxes {
  Bone bone = kHips;           ///< The bone that it turns with.
  Quat inTPose = kNoRotation;  ///< From the joint's axes to engine space, in the T-pose.
};

struct DeviceJoint {
  std::string name;
  std::vector<std::string> aliases;  ///< Other names that files give it.
  int parent = -1;                   ///< May come later in the list.
  std::optional<Point> role;
  std::optional<Point> standsInFor;  ///< The role it takes instead on a device that never tracks that one.
  std::optional<JointAxes> axes;
};

/// Some of a device's joints, in an order that its software also uses.
struct JointSubset {
  std::string name;
  std::vector<int> joints;
};

/// A body tracker, as its profile describes it.
struct Device {
  std::string name;
  std::vector<DeviceJoint> joints;
  std::vector<JointSubset> subsets;

  /// Turns the device's axes so that a person who faces a level sensor stands as in engine space.
  Mat3 toEngine{1};
  float metresPerUnit = 1;   ///< Of the device's own software. Files may differ.
  float fps = 30;            ///< For files without times.
  bool scalarFirst = false;  ///< Its software writes quaternions as w, x, y, z.
  /// Positions follow the hips, so they say nothing of where the person or the sensor is.
  bool hipCentred = false;
  float noise = 0.005F;  ///< Metres by which a joint at rest jitters.

  /// The least of the device's own state or confidence numbers that mean inferred, and tracked.
  float inferredFrom = 1;
  float trackedFrom = 2;

  /// By name or alias, ignoring case and all but letters and digits. -1 if there is none.
  int jointNamed(std::string_view wanted) const;

  /// -1 if there is none.
  int jointWith(Point role) const;
};

/// The device that has only those joints, in that order.
Device subsetOf(const Device& device, const JointSubset& subset);

}  // namespace gestura::impl::inline capture
