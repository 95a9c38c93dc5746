#include "formats/model/smartbody_channel.hpp"

namespace gestura::impl {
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
  constexpr std::array<std::pair<std::string_view, SmartBodyChannel>, 9> kChannels{{
      {"Quat", {Rotation::kQuat, 0}},
      {"XPos", {Rotation::kNone, 0}},
      {"YPos", {Rotation::kNone, 1}},
      {"ZPos", {Rotation::kNone, 2}},
      {"XRot", {Rotation::kEuler, 0}},
      {"YRot", {Rotation::kEuler, 1}},
      {"ZRot", {Rotation::kEuler, 2}},
      {"Swing", {Rotation::kSwingTwist, 0}},
      {"Twist", {Rotation::kSwingTwist, 2}},
  }};
  for (const auto& [name, channel] : kChannels) {
    if (tokens.accept(name)) return channel;
  }
  return std::nullopt;
}

SmartBodyChannel readChannel(Tokens& tokens) {
  if (const std::optional<SmartBodyChannel> channel = acceptChannel(tokens)) return *channel;
  tokens.expected("a channel type (XPos, YPos, ZPos, Quat, XRot, YRot, ZRot, Swing or Twist)");
}

void readChannelValue(Tokens& tokens, SmartBodyChannel channel, SmartBodyJoint::Values& values) {
  constexpr std::string_view kWhat = "a number for each channel";
  if (channel.rotation == Rotation::kQuat) {
    values.rotationVector = tokens.vector(kWhat);
  } else if (channel.rotation == Rotation::kNone) {
    values.position[channel.axis] = tokens.number(kWhat);
  } else if (channel.rotation == Rotation::kEuler) {
    values.euler[channel.axis] = tokens.number(kWhat) * kDegree;
  } else if (channel.isSwing()) {
    values.swing = Vec2{tokens.number(kWhat), tokens.number(kWhat)};
  } else {
    values.twist = tokens.number(kWhat) * kDegree;
  }
}

}  // namespace gestura::impl
