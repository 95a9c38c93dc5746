#pragma once

#include <array>
#include <cstdint>
#include <initializer_list>
#include <string_view>

#include "body/rig/bone.hpp"
#include "core/linear.hpp"

namespace gestura::impl::inline body {

/// ARKit's blend shapes. Left is the character's own.
// clang-format off
enum FaceShape : std::uint8_t {
  kBrowDownLeft, kBrowDownRight, kBrowInnerUp, kBrowOuterUpLeft, kBrowOuterUpRight,
  kCheekPuff, kCheekSquintLeft, kCheekSquintRight, kNoseSneerLeft, kNoseSneerRight,
  kEyeBlinkLeft, kEyeBlinkRight, kEyeSquintLeft, kEyeSquintRight, kEyeWideLeft, kEyeWideRight,
  kEyeLookDownLeft, kEyeLookDownRight, kEyeLookInLeft, kEyeLookInRight,
  kEyeLookOutLeft, kEyeLookOutRight, kEyeLookUpLeft, kEyeLookUpRight,
  kJawForward, kJawLeft, kJawRight, kJawOpen,
  kMouthClose, kMouthFunnel, kMouthPucker, kMouthLeft, kMouthRight,
  kMouthSmileLeft, kMouthSmileRight, kMouthFrownLeft, kMouthFrownRight, kMouthDimpleLeft, kMouthDimpleRight,
  kMouthStretchLeft, kMouthStretchRight, kMouthRollLower, kMouthRollUpper, kMouthShrugLower, kMouthShrugUpper,
  kMouthPressLeft, kMouthPressRight, kMouthLowerDownLeft, kMouthLowerDownRight,
  kMouthUpperUpLeft, kMouthUpperUpRight, kTongueOut,
  kFaceShapeCount
};

/// Oculus's mouth shapes.
enum class Viseme : std::uint8_t { Sil, PP, FF, TH, DD, Kk, CH, SS, Nn, RR, Aa, E, I, O, U };
// clang-format on
inline constexpr int kVisemeCount = 15;

/// The turn of an eye at which a look shape has a weight of 1.
inline constexpr float kFullLook = 30 * kDegree;

constexpr bool isLook(int shape) { return shape >= kEyeLookDownLeft && shape <= kEyeLookUpRight; }

/// A face that any rig can take, as far as it has the means. Weights run from 0 to 1, but those of the look
/// shapes go on, since they hold the gaze.
struct FacePose {
  using IsLinear = void;

  std::array<float, kFaceShapeCount> shapes{};
  std::array<float, kVisemeCount> visemes{};  ///< They sum to at most 1.
  float speaking = 0;                         ///< 1 all through a speech, from just before the lips move.

  float& operator[](Viseme viseme) { return visemes[static_cast<int>(viseme)]; }
  float operator[](Viseme viseme) const { return visemes[static_cast<int>(viseme)]; }
};

/// Brings the shapes into their range.
void clampShapes(FacePose& face);

/// Whether any shape or viseme is above 0 in both.
bool overlap(const FacePose& a, const FacePose& b);

/// Left for right.
FacePose mirrored(const FacePose& face);

/// `bearing` is that of one eye, in the head's axes.
void addLook(Side side, Vec2 bearing, FacePose& face);
Vec2 lookOf(Side side, const FacePose& face);

/// The mean bearing of the eyes.
inline Vec2 gazeOf(const FacePose& face) { return (lookOf(kLeft, face) + lookOf(kRight, face)) / 2.0F; }

/// As ARKit spells it: "eyeBlinkLeft".
std::string_view shapeName(FaceShape shape);

/// As Oculus spells it: "PP", "aa".
std::string_view visemeName(Viseme viseme);

/// Whether the next shape is the same on the right.
bool isLeftOfPair(FaceShape shape);

struct ShapeWeight {
  FaceShape shape;
  float weight = 1;
};

/// The left shape of a pair stands for both.
FacePose symmetricFace(std::initializer_list<ShapeWeight> shapes);

/// The viseme in ARKit's shapes.
FacePose visemeInShapes(Viseme viseme);

/// The face with its open jaw and its rounded or stretched lips turned into the vowels that they are nearest.
FacePose inVowels(FacePose face);

}  // namespace gestura::impl::inline body
