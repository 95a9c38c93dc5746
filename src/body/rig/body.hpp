#pragma once

#include "body/rig/bone.hpp"
#include "core/math.hpp"

namespace gestura::impl::inline body {

/// The proportions of one humanoid, in engine space: metres, Y up from the soles, facing +Z, left at +X.
///
/// It stands in the T-pose: legs straight down, arms and fingers straight along X, palms down, each thumb
/// level and 45 degrees forward. Every bone has a place. One that the rig lacks has no length (spine bones
/// sit on their parent, neck and clavicles on their child) or is estimated (fingers, toes, eyes, jaw).
struct Body {
  PerBone<Vec3> joint{};
  PerBone<bool> present{};  ///< Hands always are: without a joint, the wrist is the forearm's end.
  PerSide<std::array<Vec3, kFingerCount>> fingertip{};
  PerSide<std::array<Vec3, kFingerCount>> beyondTip{};  ///< From there to where the mesh ends, in a Physique.
  PerSide<Vec3> toeTip{};
  Vec3 headTop{0};

  /// The forearm twist (see ArmPose) that the skin was bound in.
  PerSide<float> bindTwist{};
  /// How much of the twist the forearm bone itself takes: none if twist bones spread it, and all if it
  /// carries the palm.
  PerSide<float> forearmTwistShare{0.5F, 0.5F};

  /// From the parent's joint to this one.
  Vec3 offset(Bone bone) const { return joint[bone] - joint[parentOf(bone)]; }
  float lengthTo(Bone bone) const { return glm::length(offset(bone)); }

  /// Shoulder joint to wrist.
  float armLength(Side side) const {
    return lengthTo(onSide(side, kLeftLowerArm)) + lengthTo(onSide(side, kLeftHand));
  }
  float armLength() const { return (armLength(kLeft) + armLength(kRight)) / 2; }

  /// Hip joint to ankle.
  float legLength() const {
    return (lengthTo(kLeftLowerLeg) + lengthTo(kLeftFoot) + lengthTo(kRightLowerLeg) + lengthTo(kRightFoot)) /
           2;
  }

  /// Wrist to the tip of the middle finger.
  float handLength(Side side) const {
    return glm::distance(joint[onSide(side, kLeftHand)], fingertip[side][2]);
  }
};

/// The adult that the mannequin is built on and that keypoint gestures are written for.
Body standardBody();

/// A pose that any body can take. No rotation anywhere is the T-pose.
struct HumanPose {
  Vec3 hips{0};            ///< Position in engine space.
  PerBone<Quat> rotation;  ///< In the parent bone's frame.

  HumanPose() { rotation.fill(kNoRotation); }
};

HumanPose tPose(const Body& body);

/// Sets all of `pose` but the arms, from two neighbouring frames of a motion.
void blendTrunks(const HumanPose& from, const HumanPose& to, float amount, HumanPose& pose);

/// Left for right. The hips' position is reflected too.
HumanPose mirrored(const HumanPose& pose);

/// Where one bone is, in engine space.
struct BoneFrame {
  Vec3 position{0};
  Quat rotation = kNoRotation;

  Vec3 toWorld(Vec3 local) const { return position + rotation * local; }
  Vec3 toLocal(Vec3 world) const { return glm::conjugate(rotation) * (world - position); }
  Mat4 matrix() const { return toMatrix({position, rotation}); }
};
using BoneFrames = PerBone<BoneFrame>;

inline BoneFrame childFrame(const Body& body, const HumanPose& pose, Bone bone, const BoneFrame& parent) {
  return {parent.toWorld(body.offset(bone)), parent.rotation * pose.rotation[bone]};
}

/// Forward kinematics of one bone whose parent is already in `frames`.
inline void placeBone(const Body& body, const HumanPose& pose, Bone bone, BoneFrames& frames) {
  frames[bone] = bone == kHips ? BoneFrame{pose.hips, pose.rotation[kHips]}
                               : childFrame(body, pose, bone, frames[parentOf(bone)]);
}

BoneFrames boneFrames(const Body& body, const HumanPose& pose);

/// The pose that gives each bone the rotation it has in `frames`.
HumanPose poseOf(const BoneFrames& frames);

}  // namespace gestura::impl::inline body
