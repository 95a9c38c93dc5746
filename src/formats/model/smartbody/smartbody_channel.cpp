#include "formats/model/smartbody/smartbody_channel.hpp"

namespace gestura::impl::inline formats {
namespace {

using Rotation = SmartBodyJoint::Rotation;

Quat eulerRotation(SmartBodyJoint::EulerOrder order, Vec3 angles) {
  const Quat x = glm::angleAxis(angles.x, kX);
  const Quat y = glm::angleAxis(angles.y, kY);
  const Quat z = glm::angleAxis(angles.z, kZ);
  if (order == SmartBodyJoint::EulerOrder::kXyz) return z * y * x;
  return order == SmartBodyJoint::EulerOrder::kYxz ? z * x * y : y * z;
}

}  // namespace

Quat SmartBodyJoint::localRotation(Rotation kind, const Values& values) const {
  Quat animated = kNoRotation;
  if (kind == Rotation::kQuat) {
    animated = fromRotationVector(values.rotationVector);
  } else if (kind == Rotation::kEuler) {
    animated = eulerRotation(eulerOrder, values.euler);
  } else if (kind == Rotation::kSwingTwist) {
    animated = fromRotationVector(Vec3(values.swing, 0)) * glm::angleAxis(values.twist, kZ);
  }
  return prerot * animated * postrot;
}

std::optional<SmartBodyChannel> acceptChannel(Tokens& tokens) {
  constexpr std::array<SmartBodyChannel, 9> kChannels{{
      {"Quat", Rotation::kQuat, 0},
      {"XPos", Rotation::kNone, 0},
      {"YPos", Rotation::kNone, 1},
      {"ZPos", Rotation::kNone, 2},
      {"XRot", Rotation::kEuler, 0},
      {"YRot", Rotation::kEuler, 1},
      {"ZRot", Rotation::kEuler, 2},
      {"Swing", Rotation::kSwingTwist, 0},
      {"Twist", Rotation::kSwingTwist, 2},
  }};
  for (const SmartBodyChannel& channel : kChannels) {
    if (tokens.accept(channel.name)) return channel;
  }
  return std::nullopt;
}

SmartBodyChannel readChannel(Tokens& tokens) {
  if (const std::optional<SmartBodyChannel> channel = acceptChannel(tokens)) return *channel;
  tokens.expected("a channel type (XPos, YPos, ZPos, Quat, XRot, YRot, ZRot, Swing or Twist)");
}

void SmartBodyChannel::store(const float* numbers, SmartBodyJoint::Values& values) const {
  if (rotation == Rotation::kQuat) {
    values.rotationVector = {numbers[0], numbers[1], numbers[2]};
  } else if (rotation == Rotation::kNone) {
    values.position[axis] = numbers[0];
  } else if (rotation == Rotation::kEuler) {
    values.euler[axis] = numbers[0] * kDegree;
  } else if (isSwing()) {
    values.swing = {numbers[0], numbers[1]};
  } else {
    values.twist = numbers[0] * kDegree;
  }
}

}  // namespace gestura::impl::inline formats
