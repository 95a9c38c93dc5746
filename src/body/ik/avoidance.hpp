#pragma once

#include <span>

#include "body/ik/arm.hpp"
#include "body/rig/physique.hpp"

namespace gestura::impl::inline body {

/// The bones that carry volumes: what the hands have to keep out of.
struct Trunk {
  std::array<BoneFrame, kHead + 1> spine;  ///< By bone, hips to head.
  PerSide<BoneFrame> thighs;

  Trunk() = default;
  Trunk(const Body& body, const HumanPose& pose);

  const BoneFrame& operator[](Bone bone) const { return bone <= kHead ? spine[bone] : thighs[sideOf(bone)]; }
};

/// Carries points between engine space and one arm's space: from its shoulder joint, as a left arm.
class ArmSpace {
 public:
  ArmSpace(const Body& body, const Trunk& trunk, Side side, Vec3 clavicle)
      : frame_{trunk[kUpperChest].toWorld(asSide(side, shoulderInChest(body, side, clavicle))),
               trunk[kUpperChest].rotation},
        side_(side) {}

  Vec3 pointToWorld(Vec3 point) const { return frame_.toWorld(asSide(side_, point)); }
  Vec3 pointFromWorld(Vec3 point) const { return asSide(side_, frame_.toLocal(point)); }
  Vec3 directionFromWorld(Vec3 direction) const {
    return asSide(side_, glm::conjugate(frame_.rotation) * direction);
  }

 private:
  BoneFrame frame_;
  Side side_;
};

/// Of the spheres of HandProbes, in thicknesses.
inline constexpr std::array<float, 4> kProbeRadii{1.25F, 1, 0.45F, 0.45F};

/// Spheres that stand for a hand, in engine space: wrist, knuckles, and the tips of the index and little
/// fingers.
struct HandProbes {
  std::array<Vec3, 4> centres;

  Vec3 elbow;
  float thickness;  ///< The radius at the knuckles.

  HandProbes(const Physique& physique, Side side, const ArmSpace& space, const ArmPose& arm,
             const SolvedArm& solved);
};

/// Metres over which a push out of the body builds up, for the standard adult.
inline constexpr float kPushSoftness = 0.014F;

/// How far something has sunk in, and the way out.
struct Intrusion {
  float depth;  ///< Metres; negative is a gap.
  Vec3 escape{
      0};  ///< The move, in engine space, that undoes all of it beyond the allowed depth. It starts softly.
};

/// Of the elbow and the middle of the forearm.
Intrusion elbowIntrusion(const Physique& physique, const Trunk& trunk, const ArmSpace& space,
                         const SolvedArm& solved, float allowed);

/// `joints` count too, with that share of the hand's thickness.
Intrusion handIntrusion(const Physique& physique, const Trunk& trunk, const HandProbes& hand, float allowed,
                        std::span<const Vec3> joints = {}, float jointRadius = 0.4F);

/// Those of the thumb and the fingers that stand out beyond the probes. Fitting heeds them; frames do not.
std::array<Vec3, 6> outerJoints(const Physique& physique, Side side, const ArmSpace& space,
                                const ArmPose& arm, const SolvedArm& solved);

/// The escape is the left hand's; the right one's is its opposite.
Intrusion handsIntrusion(const PerSide<HandProbes>& hands, float allowed);

/// Likewise, of each hand and forearm against the other forearm.
Intrusion forearmsIntrusion(const Physique& physique, const PerSide<HandProbes>& hands, float allowed);

/// The lengths along X of a finger's three bones.
Vec3 fingerLengths(const Body& body, Side side, int finger);

}  // namespace gestura::impl::inline body
