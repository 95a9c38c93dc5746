#include "api/body_frame.hpp"

#include <fmt/core.h>

#include "gestura/error.hpp"

namespace gestura::impl {
namespace {

Vec3 toVector(const std::array<float, 3>& v) { return {v[0], v[1], v[2]}; }

std::array<float, 3> toArray(Vec3 v) { return {v.x, v.y, v.z}; }

std::optional<Quat> toOrientation(const std::array<float, 4>& q) {
  return q == std::array<float, 4>{} ? std::nullopt : std::optional(Quat(q[3], q[0], q[1], q[2]));
}

std::array<float, 4> toArray(const std::optional<Quat>& q) {
  return q ? std::array{q->x, q->y, q->z, q->w} : std::array<float, 4>{};
}

void copyJoints(std::span<const TrackedJoint> from, std::size_t room, std::vector<JointSample>& joints) {
  joints.reserve(room);
  joints.resize(from.size());
  std::ranges::transform(from, joints.begin(), [](const TrackedJoint& joint) {
    return JointSample{toVector(joint.position), toOrientation(joint.orientation),
                       static_cast<JointTracking>(joint.state)};
  });
}

std::vector<TrackedJoint> publicJoints(std::span<const JointSample> joints) {
  std::vector<TrackedJoint> tracked(joints.size());
  std::ranges::transform(joints, tracked.begin(), [](const JointSample& joint) {
    return TrackedJoint{toArray(joint.position), toArray(joint.orientation),
                        static_cast<gestura::JointTracking>(joint.state)};
  });
  return tracked;
}

/// A part may be left out.
void checkCount(std::size_t count, std::size_t wanted, std::string_view what, const Device& device) {
  if (count != 0 && count != wanted)
    throw Error(fmt::format("the joints state has {} {}, and {} has {}", count, what, device.name, wanted));
}

void copyFace(const TrackedFace& from, const Device& device, FaceSample& face) {
  checkCount(from.weights.size(), device.face.weights.size(), "weights of the face", device);
  if (!device.face.takesPoints(from.points.size()))
    checkCount(from.points.size(), device.face.points.size(), "points of the face", device);
  face.weights.reserve(device.face.weights.size());
  face.weights.assign(from.weights.begin(), from.weights.end());
  face.orientation = toOrientation(from.orientation);
  device.face.pickPoints(
      from.points.size(), [&](std::size_t i) { return toVector(from.points[i]); }, face.points);
}

}  // namespace

void copyFrame(const JointsState& body, const Device& device, BodyFrame& frame) {
  static const JointsState kNobody;
  if (!std::isfinite(body.time)) throw Error("the time of a joints state must be a number of seconds");
  frame.time = body.time;
  frame.id = body.id;
  frame.state = static_cast<SkeletonTracking>(body.state);
  frame.position = toVector(body.position);
  frame.floorPlane = {body.floorPlane[0], body.floorPlane[1], body.floorPlane[2], body.floorPlane[3]};
  const bool isTracked = frame.state == SkeletonTracking::Tracked;
  const JointsState& seen = isTracked ? body : kNobody;
  for (const Side side : kSides) {
    const std::vector<TrackedJoint>& hand = side == kLeft ? seen.leftHand : seen.rightHand;
    checkCount(hand.size(), device.hand.joints.size(), "joints in a hand", device);
    copyJoints(hand, device.hand.joints.size(), frame.hands[side]);
  }
  copyFace(seen.face, device, frame.face);
  copyJoints(seen.joints, device.joints.size(), frame.joints);
  if (isTracked && seen.joints.empty() && frame.hasHandsOrFace()) frame.joints.resize(device.joints.size());
  if (isTracked && frame.joints.size() != device.joints.size()) {
    throw Error(fmt::format("the joints state has {} joints, and {} has {}", body.joints.size(), device.name,
                            device.joints.size()));
  }
}

JointsState jointsStateOf(const BodyFrame& frame) {
  const Vec4 floor = frame.floorPlane;
  JointsState body{frame.time,
                   frame.id,
                   static_cast<gestura::SkeletonTracking>(frame.state),
                   toArray(frame.position),
                   {floor.x, floor.y, floor.z, floor.w},
                   publicJoints(frame.joints),
                   publicJoints(frame.hands[kLeft]),
                   publicJoints(frame.hands[kRight]),
                   {frame.face.weights, toArray(frame.face.orientation)}};
  for (const Vec3 point : frame.face.points) body.face.points.push_back(toArray(point));
  return body;
}

gestura::Calibration publicCalibration(const Calibration& found) {
  return {static_cast<gestura::CalibrationMethod>(found.method), found.time, found.sensorHeight,
          found.tiltDegrees};
}

}  // namespace gestura::impl
