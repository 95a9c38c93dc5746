#include "body/rig/mask.hpp"

#include "body/rig/rig.hpp"

namespace gestura::impl::inline body {

Mask operator|(const Mask& a, const Mask& b) {
  return {a.mouth || b.mouth, a.face || b.face, a.eyes || b.eyes, a.head || b.head,
          a.lowerBody || b.lowerBody};
}

Mask partsOf(FaceShape shape) {
  const auto within = [&](FaceShape first, FaceShape last) { return shape >= first && shape <= last; };
  return {.mouth = shape >= kJawForward,
          .face = shape <= kNoseSneerRight || within(kEyeSquintLeft, kEyeWideRight) ||
                  within(kMouthSmileLeft, kMouthDimpleRight),
          .eyes = within(kEyeBlinkLeft, kEyeLookUpRight)};
}

Mask partsOf(Bone bone) {
  const Bone left = asLeft(bone);
  return {.mouth = bone == kJaw,
          .eyes = left == kLeftEye,
          .head = bone == kNeck || bone == kHead,
          .lowerBody = bone == kHips || (left >= kLeftUpperLeg && left <= kLeftToes)};
}

bool leavesAlone(const Mask& mask, const Mask& parts) {
  return (mask.mouth && parts.mouth) || (mask.face && parts.face) || (mask.eyes && parts.eyes) ||
         (mask.head && parts.head) || (mask.lowerBody && parts.lowerBody);
}

std::vector<bool> maskedNodes(const Rig& rig, const Mask& mask) {
  std::vector<bool> masked(rig.skeleton().nodes.size());
  for (int node = 0; node < rig.skeleton().size(); ++node) {
    const Bone bone = rig.leader(node);
    const bool isFaceBone = bone == kHead && node != rig.bones()[kHead];
    masked[node] = leavesAlone(mask, partsOf(bone) | Mask{.face = isFaceBone});
  }
  return masked;
}

}  // namespace gestura::impl::inline body
