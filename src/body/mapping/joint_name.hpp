#pragma once

#include <optional>
#include <string_view>

#include "body/rig/bone.hpp"

namespace gestura::impl::inline body {

/// What a name suggests. Shoulder and Leg are kept apart because rigs disagree about which joint they mean.
enum class Part : std::uint8_t {
  Unknown,
  Hips,
  Spine,
  Neck,
  Head,
  Eye,
  Jaw,
  Clavicle,
  Shoulder,
  UpperArm,
  LowerArm,
  Hand,
  Metacarpal,
  Finger,
  UpperLeg,
  Leg,
  LowerLeg,
  Foot,
  Toes,
  Twist,
  Tip,
  Control,  ///< IK handles, poles, props, hair, tails and wings: never part of the body.
};

struct JointName {
  Part part = Part::Unknown;
  std::optional<Side> side;
  std::optional<int> finger;     ///< 0 is the thumb.
  Part twists = Part::Unknown;   ///< The bone that a twist bone is named after.
  Part handles = Part::Unknown;  ///< Hand, Foot or Toes, for an IK handle. It then has a side.
  bool onJoint = false;          ///< One of Unreal's handles, which stand on their joints.
};

JointName readJointName(std::string_view name);

}  // namespace gestura::impl::inline body
