#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

#include "core/math.hpp"

namespace gestura::impl::inline body {

/// VRM 1.0's humanoid roles. A parent comes before its children, and the right side repeats the left's order.
enum Bone : std::uint8_t {
  kHips,
  kSpine,
  kChest,
  kUpperChest,
  kNeck,
  kHead,
  kJaw,
  kLeftEye,
  kLeftUpperLeg,
  kLeftLowerLeg,
  kLeftFoot,
  kLeftToes,
  kLeftShoulder,
  kLeftUpperArm,
  kLeftLowerArm,
  kLeftHand,
  kLeftThumbMetacarpal,
  kLeftThumbProximal,
  kLeftThumbDistal,
  kLeftIndexProximal,
  kLeftIndexIntermediate,
  kLeftIndexDistal,
  kLeftMiddleProximal,
  kLeftMiddleIntermediate,
  kLeftMiddleDistal,
  kLeftRingProximal,
  kLeftRingIntermediate,
  kLeftRingDistal,
  kLeftLittleProximal,
  kLeftLittleIntermediate,
  kLeftLittleDistal,
  kRightEye,
  kRightUpperLeg,
  kRightLowerLeg,
  kRightFoot,
  kRightToes,
  kRightShoulder,
  kRightUpperArm,
  kRightLowerArm,
  kRightHand,
  kRightThumbMetacarpal,
  kRightThumbProximal,
  kRightThumbDistal,
  kRightIndexProximal,
  kRightIndexIntermediate,
  kRightIndexDistal,
  kRightMiddleProximal,
  kRightMiddleIntermediate,
  kRightMiddleDistal,
  kRightRingProximal,
  kRightRingIntermediate,
  kRightRingDistal,
  kRightLittleProximal,
  kRightLittleIntermediate,
  kRightLittleDistal,
  kBoneCount
};

enum Side : std::uint8_t { kLeft, kRight };
inline constexpr std::array<Side, 2> kSides{kLeft, kRight};

template <typename Value>
using PerBone = std::array<Value, kBoneCount>;
template <typename Value>
using PerSide = std::array<Value, 2>;

inline constexpr int kBonesPerSide = kRightEye - kLeftEye;
inline constexpr int kFingerCount = 5;  ///< The thumb is finger 0.
inline constexpr int kFingerBoneCount = 3 * kFingerCount;

inline constexpr PerBone<Bone> kBones = [] {
  PerBone<Bone> all{};
  for (int i = 0; i < kBoneCount; ++i) all[i] = static_cast<Bone>(i);
  return all;
}();

constexpr Side opposite(Side side) { return side == kLeft ? kRight : kLeft; }

/// The sign of X on that side.
constexpr float outward(Side side) { return side == kLeft ? 1.0F : -1.0F; }

/// `leftBone`'s counterpart on `side`.
constexpr Bone onSide(Side side, Bone leftBone) { return static_cast<Bone>(leftBone + side * kBonesPerSide); }

constexpr bool isSided(Bone bone) { return bone >= kLeftEye; }
constexpr Side sideOf(Bone bone) { return bone >= kRightEye ? kRight : kLeft; }

/// The left counterpart of a right bone; any other bone itself.
constexpr Bone asLeft(Bone bone) {
  return bone >= kRightEye ? static_cast<Bone>(bone - kBonesPerSide) : bone;
}

using core::mirrored;
constexpr Bone mirrored(Bone bone) {
  return isSided(bone) ? onSide(opposite(sideOf(bone)), asLeft(bone)) : bone;
}

constexpr bool isFinger(Bone bone) { return asLeft(bone) >= kLeftThumbMetacarpal; }

/// `segment` runs from 0, nearest the wrist, to 2.
constexpr Bone fingerBone(Side side, int finger, int segment) {
  return onSide(side, static_cast<Bone>(kLeftThumbMetacarpal + 3 * finger + segment));
}

inline constexpr PerBone<Bone> kParents = [] {
  PerBone<Bone> parents{};
  for (int bone = kSpine; bone < kBoneCount; ++bone) parents[bone] = static_cast<Bone>(bone - 1);
  for (const Side side : kSides) {
    parents[onSide(side, kLeftEye)] = kHead;
    parents[onSide(side, kLeftUpperLeg)] = kHips;
    parents[onSide(side, kLeftShoulder)] = kUpperChest;
    for (int finger = 0; finger < kFingerCount; ++finger)
      parents[fingerBone(side, finger, 0)] = onSide(side, kLeftHand);
  }
  return parents;
}();

/// The hips are their own parent.
constexpr Bone parentOf(Bone bone) { return kParents[bone]; }

/// As VRM 1.0 spells it: "leftUpperArm".
std::string_view boneName(Bone bone);

/// Ignores case.
std::optional<Bone> boneNamed(std::string_view name);

}  // namespace gestura::impl::inline body
