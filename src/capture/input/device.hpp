#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "body/face/face.hpp"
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

/// The points of a hand: the wrist, then each finger's three joints and its tip, thumb first.
inline constexpr int kHandWrist = 0;
inline constexpr int kHandPointCount = 1 + 4 * kFingerCount;
constexpr int handPoint(int finger, int joint) { return 1 + 4 * finger + joint; }

/// As profiles spell it: "wrist", "indexProximal".
std::string handPointName(int point);

/// The points of a face that show its turn and its main expressions. The right side repeats the left's order.
enum FacePoint : std::uint8_t {
  kForeheadPoint,
  kNoseBasePoint,
  kUpperLipPoint,  ///< Its inner edge, like the next.
  kLowerLipPoint,
  kMouthCornerPoint,
  kTemplePoint,
  kEyeOuterPoint,
  kEyeInnerPoint,
  kUpperLidPoint,
  kLowerLidPoint,
  kIrisPoint,
  kBrowInnerPoint,
  kBrowOuterPoint,
  kFirstRightFacePoint,
  kFacePointCount = 2 * kFirstRightFacePoint - kMouthCornerPoint
};

constexpr FacePoint onSide(Side side, FacePoint left) {
  return static_cast<FacePoint>(left + side * (kFirstRightFacePoint - kMouthCornerPoint));
}

constexpr FacePoint otherSideOf(FacePoint point) {
  if (point < kFirstRightFacePoint) return point < kMouthCornerPoint ? point : onSide(kRight, point);
  return static_cast<FacePoint>(point - (kFirstRightFacePoint - kMouthCornerPoint));
}

/// As profiles spell it: "forehead", "leftEyeOuter".
std::string facePointName(FacePoint point);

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

/// Either hand, as a device reports it beside the body.
struct DeviceHand {
  std::vector<std::string> joints;               ///< Their names. None: the device has no hands.
  std::array<int, kHandPointCount> jointWith{};  ///< -1 for a point that it lacks.
  /// From a joint's axes to engine space, for a bone that lies along its arm in the T-pose.
  std::optional<PerSide<Mat3>> axes;
  bool isPlaced = false;  ///< Its positions share the body's origin and unit.
  bool turnsPalm = true;  ///< It shares the body's axes, and shows the palm better than the body does.
};

struct DeviceFace {
  struct Weight {
    std::string name;
    FacePose meaning;  ///< At a weight of 1.
  };
  struct Mark {
    FacePoint role;
    std::size_t index;  ///< In the device's whole mesh.
  };

  std::vector<Weight> weights;
  std::vector<Mark> points;

  /// Ignoring case and all but letters and digits. -1 if there is none.
  int weightNamed(std::string_view wanted) const;

  /// Whether so many can be its points, or the whole mesh that they are picked from.
  bool takesPoints(std::size_t count) const { return !points.empty() && count >= points.size(); }

  /// Its points, of those `count`, or none of none. `at` gives one by its place.
  void pickPoints(std::size_t count, auto at, std::vector<Vec3>& picked) const {
    picked.reserve(points.size());
    picked.resize(count > 0 ? points.size() : 0);
    for (std::size_t i = 0; i < picked.size(); ++i) {
      const std::size_t place = count == points.size() ? i : points[i].index;
      picked[i] = place < count ? at(place) : Vec3(0);
    }
  }
};

/// A body tracker, as its profile describes it.
struct Device {
  std::string name;
  std::vector<DeviceJoint> joints;
  std::vector<JointSubset> subsets;
  DeviceHand hand;
  DeviceFace face;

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

  /// `toEngine`, and for a mirror image, left for right.
  Mat3 toSensor(bool mirror) const { return mirror ? Mat3(-kX, kY, kZ) * toEngine : toEngine; }
};

/// The device that has only those joints, in that order.
Device subsetOf(const Device& device, const JointSubset& subset);

}  // namespace gestura::impl::inline capture
