#pragma once

#include <array>
#include <cstdint>
#include <initializer_list>
#include <string_view>

#include "core/linear.hpp"

namespace gestura::impl {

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

/// A face that any rig can take, as far as it has the means. Weights run from 0 to 1.
struct FacePose {
  using IsLinear = void;

  std::array<float, kFaceShapeCount> shapes{};
  std::array<float, kVisemeCount> visemes{};  ///< They sum to at most 1.

  float& operator[](Viseme viseme) { return visemes[static_cast<int>(viseme)]; }
  float operator[](Viseme viseme) const { return visemes[static_cast<int>(viseme)]; }
};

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

}  // namespace gestura::impl
