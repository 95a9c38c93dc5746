#include "api/body_frame.hpp"

#include <fmt/core.h>

#include "gestura/error.hpp"

namespace gestura::impl {
namespace {

Vec3 toVector(const std::array<float, 3>& v) { return {v[0], v[1], v[2]}; }

}  // namespace

void copyFrame(const JointsState& body, const Device& device, BodyFrame& frame) {
  if (!std::isfinite(body.time)) throw Error("the time of a joints state must be a number of seconds");
  if (body.state == gestura::SkeletonTracking::Tracked && body.joints.size() != device.joints.size()) {
    throw Error(fmt::format("the joints state has {} joints, and {} has {}", body.joints.size(), device.name,
                            device.joints.size()));
  }
  frame.time = body.time;
  frame.id = body.id;
  frame.state = static_cast<SkeletonTracking>(body.state);
  frame.position = toVector(body.position);
  frame.floorPlane = {body.floorPlane[0], body.floorPlane[1], body.floorPlane[2], body.floorPlane[3]};
  frame.joints.reserve(device.joints.size());
  frame.joints.resize(body.state == gestura::SkeletonTracking::Tracked ? device.joints.size() : 0);
  for (std::size_t i = 0; i < frame.joints.size(); ++i) {
    const auto& [position, q, state] = body.joints[i];
    frame.joints[i] = {
        toVector(position),
        q == std::array<float, 4>{} ? std::nullopt : std::optional(Quat(q[3], q[0], q[1], q[2])),
        static_cast<JointTracking>(state)};
  }
}

JointsState jointsStateOf(const BodyFrame& frame) {
  const auto arrayOf = [](Vec3 v) { return std::array{v.x, v.y, v.z}; };
  const Vec4 floor = frame.floorPlane;
  JointsState body{frame.time,
                   frame.id,
                   static_cast<gestura::SkeletonTracking>(frame.state),
                   arrayOf(frame.position),
                   {floor.x, floor.y, floor.z, floor.w}};
  for (const JointSample& joint : frame.joints) {
    const Quat q = joint.orientation.value_or(Quat(0, 0, 0, 0));
    body.joints.push_back(
        {arrayOf(joint.position), {q.x, q.y, q.z, q.w}, static_cast<gestura::JointTracking>(joint.state)});
  }
  return body;
}

gestura::Calibration publicCalibration(const Calibration& found) {
  return {static_cast<gestura::CalibrationMethod>(found.method), found.time, found.sensorHeight,
          found.tiltDegrees};
}

}  // namespace gestura::impl
