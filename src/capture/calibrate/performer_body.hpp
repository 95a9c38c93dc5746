#pragma once

#include <optional>

#include "body/rig/physique.hpp"

namespace gestura::impl::inline capture {

/// What a tracker shows of somebody's size, in metres.
struct Proportions {
  PerSide<std::optional<float>> upperArm;
  PerSide<std::optional<float>> forearm;
  PerSide<std::optional<float>> thigh;
  PerSide<std::optional<float>> shin;
  std::optional<float> shoulderWidth;
  std::optional<float> hipWidth;
  std::optional<float> torso;  ///< From between the hip joints to between the shoulders.
  std::optional<Vec3> foot;    ///< From the ankle to the toes, standing flat.
  std::optional<float> ankleHeight;
};

/// What was not measured is the standard body's, in proportion.
Body performerBody(const Proportions& proportions);

/// The standard flesh, stretched over `body`.
Physique performerPhysique(const Body& body);

inline Vec3 middleOf(const Body& body, Bone left) {
  return (body.joint[left] + body.joint[mirrored(left)]) / 2.0F;
}
/// Between the hip joints, in the hips' frame.
inline Vec3 pelvisInHips(const Body& body) { return middleOf(body, kLeftUpperLeg) - body.joint[kHips]; }
inline float widthAt(const Body& body, Bone left) {
  return glm::distance(body.joint[left], body.joint[mirrored(left)]);
}
inline float torsoLength(const Body& body) {
  return glm::distance(middleOf(body, kLeftUpperLeg), middleOf(body, kLeftUpperArm));
}

}  // namespace gestura::impl::inline capture
