#pragma once

#include <array>
#include <cstdint>
#include <string>

#include "live/osc/geometry.hpp"

namespace gestura::live::osc {

/// Unity's HumanBodyBones. A parent comes before its children, and the right side repeats the left's order.
// clang-format off
enum UnityBone : std::uint8_t {
  kHips, kSpine, kChest, kUpperChest, kNeck, kHead, kJaw,
  kEye, kUpperLeg, kLowerLeg, kFoot, kToes, kShoulder, kUpperArm, kLowerArm, kHand,
  kThumb, kIndex = kThumb + 3, kMiddle = kIndex + 3, kRing = kMiddle + 3, kLittle = kRing + 3,
  kFirstRightBone = kLittle + 3,
  kUnityBoneCount = 2 * kFirstRightBone - kEye
};
// clang-format on

template <typename Value>
using PerUnityBone = std::array<Value, kUnityBoneCount>;

/// `side` is 0 for the left and 1 for the right.
constexpr UnityBone onSide(int side, UnityBone left) {
  return static_cast<UnityBone>(left + side * (kFirstRightBone - kEye));
}

/// A vector of the left side, on `side`.
inline Vec3 onSide(int side, Vec3 left) { return {side == 0 ? left.x : -left.x, left.y, left.z}; }

struct UnityBoneFacts {
  std::string name;     ///< "LeftThumbIntermediate".
  std::string vrmName;  ///< In VRM 1.0: "leftThumbProximal".
  int parent = -1;
  Vec3 offset{0};  ///< From the parent, in an adult's T-pose, in our space.
  bool isOptional = true;
};

const PerUnityBone<UnityBoneFacts>& unityBones();

}  // namespace gestura::live::osc
