#include "body/rig/bone.hpp"

#include "core/text.hpp"

namespace gestura::impl::inline body {

std::string_view boneName(Bone bone) {
  static constexpr PerBone<std::string_view> kNames{"hips",
                                                    "spine",
                                                    "chest",
                                                    "upperChest",
                                                    "neck",
                                                    "head",
                                                    "jaw",
                                                    "leftEye",
                                                    "leftUpperLeg",
                                                    "leftLowerLeg",
                                                    "leftFoot",
                                                    "leftToes",
                                                    "leftShoulder",
                                                    "leftUpperArm",
                                                    "leftLowerArm",
                                                    "leftHand",
                                                    "leftThumbMetacarpal",
                                                    "leftThumbProximal",
                                                    "leftThumbDistal",
                                                    "leftIndexProximal",
                                                    "leftIndexIntermediate",
                                                    "leftIndexDistal",
                                                    "leftMiddleProximal",
                                                    "leftMiddleIntermediate",
                                                    "leftMiddleDistal",
                                                    "leftRingProximal",
                                                    "leftRingIntermediate",
                                                    "leftRingDistal",
                                                    "leftLittleProximal",
                                                    "leftLittleIntermediate",
                                                    "leftLittleDistal",
                                                    "rightEye",
                                                    "rightUpperLeg",
                                                    "rightLowerLeg",
                                                    "rightFoot",
                                                    "rightToes",
                                                    "rightShoulder",
                                                    "rightUpperArm",
                                                    "rightLowerArm",
                                                    "rightHand",
                                                    "rightThumbMetacarpal",
                                                    "rightThumbProximal",
                                                    "rightThumbDistal",
                                                    "rightIndexProximal",
                                                    "rightIndexIntermediate",
                                                    "rightIndexDistal",
                                                    "rightMiddleProximal",
                                                    "rightMiddleIntermediate",
                                                    "rightMiddleDistal",
                                                    "rightRingProximal",
                                                    "rightRingIntermediate",
                                                    "rightRingDistal",
                                                    "rightLittleProximal",
                                                    "rightLittleIntermediate",
                                                    "rightLittleDistal"};
  return kNames[bone];
}

std::optional<Bone> boneNamed(std::string_view name) {
  for (const Bone bone : kBones) {
    if (sameIgnoringCase(name, boneName(bone))) return bone;
  }
  return std::nullopt;
}

}  // namespace gestura::impl::inline body
