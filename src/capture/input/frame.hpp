#pragma once

#include <cstdint>

#include "capture/input/device.hpp"

namespace gestura::impl::inline capture {

/// Both are numbered as in the Kinect SDK and the public API.
enum class SkeletonTracking : std::uint8_t { NotTracked, PositionOnly, Tracked };
enum class JointTracking : std::uint8_t { NotTracked, Inferred, Tracked };

struct JointSample {
  Vec3 position{0};  ///< Metres, in the device's own axes.
  /// Global, in the device's own axes. Unset, or far from unit length, where there is none.
  std::optional<Quat> orientation;
  JointTracking state = JointTracking::NotTracked;
};

inline bool isRotation(const std::optional<Quat>& orientation) {
  return orientation && std::abs(glm::length(*orientation) - 1) < 0.1F;
}

struct FaceSample {
  std::vector<float> weights;       ///< In the device's order, or none.
  std::optional<Quat> orientation;  ///< Of the head, in the device's axes, from facing the sensor.
  std::vector<Vec3> points;         ///< The profile's, or none. Zeros for one that is missing.

  bool isEmpty() const { return weights.empty() && !orientation && points.empty(); }
};

/// The face's orientation with the engine's axes.
inline std::optional<Quat> headTurnOf(const FaceSample& face, const Mat3& toSensor) {
  if (!isRotation(face.orientation)) return std::nullopt;
  const Quat turn = glm::normalize(face.orientation.value_or(kNoRotation));
  return Quat(turn.w, toSensor * Vec3(turn.x, turn.y, turn.z) * glm::determinant(toSensor));
}

/// One body at one moment.
struct BodyFrame {
  Seconds time = 0;
  std::uint64_t id = 0;
  SkeletonTracking state = SkeletonTracking::Tracked;
  Vec3 position{0};  ///< Of the whole body. Read only when the state is PositionOnly.
  /// Ax + By + Cz + D = 0 in the device's axes, with D in metres. All zeros: no floor was found.
  Vec4 floorPlane{0};
  std::vector<JointSample> joints;  ///< In the device's order. May be empty unless the state is Tracked.
  PerSide<std::vector<JointSample>> hands;  ///< As the tracker calls them. Empty for one that is not seen.
  FaceSample face;

  bool hasHandsOrFace() const { return !hands[kLeft].empty() || !hands[kRight].empty() || !face.isEmpty(); }
};

struct Recording {
  std::string file;  ///< For messages.
  Device device;
  /// In order of time, from any origin. Bodies that were seen together have the same time. A moment with
  /// nobody in view is left out, or has one frame that is NotTracked.
  std::vector<BodyFrame> frames;
};

}  // namespace gestura::impl::inline capture
