#include "body/rig/body.hpp"

namespace gestura::impl::inline body {
namespace {

struct FingerLayout {
  Vec3 root;                     ///< From the left wrist.
  std::array<float, 3> lengths;  ///< Of its three bones.
};

constexpr std::array<FingerLayout, kFingerCount> kFingers{{
    {{0.022F, -0.010F, 0.020F}, {0.042F, 0.032F, 0.028F}},
    {{0.090F, 0.000F, 0.029F}, {0.040F, 0.024F, 0.022F}},
    {{0.093F, 0.000F, 0.008F}, {0.044F, 0.027F, 0.023F}},
    {{0.089F, -0.001F, -0.012F}, {0.041F, 0.025F, 0.022F}},
    {{0.081F, -0.003F, -0.031F}, {0.032F, 0.019F, 0.020F}},
}};

}  // namespace

Body standardBody() {
  Body body;
  body.present.fill(true);
  PerBone<Vec3>& joint = body.joint;
  joint[kHips] = {0, 0.960F, 0};
  joint[kSpine] = {0, 1.050F, -0.005F};
  joint[kChest] = {0, 1.170F, -0.010F};
  joint[kUpperChest] = {0, 1.290F, -0.015F};
  joint[kNeck] = {0, 1.475F, -0.025F};
  joint[kHead] = {0, 1.570F, -0.010F};
  joint[kJaw] = {0, 1.585F, 0.015F};
  body.headTop = {0, 1.750F, 0};

  joint[kLeftEye] = {0.032F, 1.638F, 0.070F};
  joint[kLeftUpperLeg] = {0.088F, 0.910F, 0};
  joint[kLeftLowerLeg] = {0.088F, 0.495F, 0};
  joint[kLeftFoot] = {0.088F, 0.080F, 0};
  joint[kLeftToes] = {0.088F, 0.022F, 0.125F};
  body.toeTip[kLeft] = {0.088F, 0.022F, 0.190F};
  joint[kLeftShoulder] = {0.025F, 1.430F, -0.010F};
  joint[kLeftUpperArm] = {0.185F, 1.420F, -0.020F};
  joint[kLeftLowerArm] = joint[kLeftUpperArm] + 0.290F * kX;
  joint[kLeftHand] = joint[kLeftLowerArm] + 0.260F * kX;
  for (int finger = 0; finger < kFingerCount; ++finger) {
    const Vec3 direction = finger == 0 ? glm::normalize(kX + kZ) : kX;
    Vec3 position = joint[kLeftHand] + kFingers[finger].root;
    for (int segment = 0; segment < 3; ++segment) {
      joint[fingerBone(kLeft, finger, segment)] = position;
      position += direction * kFingers[finger].lengths[segment];
    }
    body.fingertip[kLeft][finger] = position;
    body.fingertip[kRight][finger] = mirrored(position);
  }

  for (const Bone bone : kBones) {
    if (sideOf(bone) == kRight) joint[bone] = mirrored(joint[asLeft(bone)]);
  }
  body.toeTip[kRight] = mirrored(body.toeTip[kLeft]);
  return body;
}

}  // namespace gestura::impl::inline body
