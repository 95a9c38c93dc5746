#include "body/ik/limb_measures.hpp"

#include "body/ik/avoidance.hpp"

namespace gestura::impl::inline body {

LimbMeasures::LimbMeasures(const Physique& physique)
    : legLength(physique.body.legLength()), size(physique.size()) {
  const Body& body = physique.body;
  const float scale = physique.handScale;
  for (const Side side : kSides) {
    const auto set = [&](Offset& offset, Vec3 value) {
      for (int axis = 0; axis < 3; ++axis) offset[axis][side] = value[axis];
    };
    const auto offsetOf = [&](Bone left) { return body.offset(onSide(side, left)); };
    set(eye, offsetOf(kLeftEye));
    set(hip, offsetOf(kLeftUpperLeg));
    set(thigh, offsetOf(kLeftLowerLeg));
    set(shin, offsetOf(kLeftFoot));
    set(clavicleRoot, offsetOf(kLeftShoulder));
    set(clavicle, offsetOf(kLeftUpperArm));
    const Vec3 middle = offsetOf(kLeftMiddleProximal) * scale;
    set(knuckle, middle);
    leg[side] = glm::length(offsetOf(kLeftLowerLeg)) + glm::length(offsetOf(kLeftFoot));
    upperArm[side] = glm::length(offsetOf(kLeftLowerArm));
    forearm[side] = glm::length(offsetOf(kLeftHand));
    handReach = std::max(handReach, glm::length(middle) + kProbeRadii[0] * physique.handRadius);
    for (const int i : {0, 1}) {
      const int finger = i == 0 ? 1 : 4;
      const Vec3 root = body.offset(fingerBone(side, finger, 0)) * scale;
      const Vec3 lengths = fingerLengths(body, side, finger) * scale;
      set(fingers[i].root, root);
      set(fingers[i].bones, lengths * outward(side));
      handReach = std::max(handReach, glm::distance(root, middle) + lengths.x + lengths.y + lengths.z +
                                          kProbeRadii[2] * physique.handRadius);
    }
  }
  for (int i = 0; i < kVolumeCount; ++i) {
    const auto& [bone, bottom, top] = physique.volumes[i];
    const Vec3 low = glm::min(bottom.centre - bottom.radii, top.centre - top.radii);
    const Vec3 high = glm::max(bottom.centre + bottom.radii, top.centre + top.radii);
    boxes[i] = {(low + high) / 2.0F, (high - low) / 2.0F};
  }
}

}  // namespace gestura::impl::inline body
