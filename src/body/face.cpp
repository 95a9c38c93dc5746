#include "body/face.hpp"

namespace gestura::impl {

std::string_view shapeName(FaceShape shape) {
  // clang-format off
  static constexpr std::array<std::string_view, kFaceShapeCount> kNames{
      "browDownLeft", "browDownRight", "browInnerUp", "browOuterUpLeft", "browOuterUpRight",
      "cheekPuff", "cheekSquintLeft", "cheekSquintRight", "noseSneerLeft", "noseSneerRight",
      "eyeBlinkLeft", "eyeBlinkRight", "eyeSquintLeft", "eyeSquintRight", "eyeWideLeft", "eyeWideRight",
      "eyeLookDownLeft", "eyeLookDownRight", "eyeLookInLeft", "eyeLookInRight",
      "eyeLookOutLeft", "eyeLookOutRight", "eyeLookUpLeft", "eyeLookUpRight",
      "jawForward", "jawLeft", "jawRight", "jawOpen",
      "mouthClose", "mouthFunnel", "mouthPucker", "mouthLeft", "mouthRight",
      "mouthSmileLeft", "mouthSmileRight", "mouthFrownLeft", "mouthFrownRight",
      "mouthDimpleLeft", "mouthDimpleRight", "mouthStretchLeft", "mouthStretchRight",
      "mouthRollLower", "mouthRollUpper", "mouthShrugLower", "mouthShrugUpper",
      "mouthPressLeft", "mouthPressRight", "mouthLowerDownLeft", "mouthLowerDownRight",
      "mouthUpperUpLeft", "mouthUpperUpRight", "tongueOut"};
  // clang-format on
  return kNames[shape];
}

std::string_view visemeName(Viseme viseme) {
  static constexpr std::array<std::string_view, kVisemeCount> kNames{
      "sil", "PP", "FF", "TH", "DD", "kk", "CH", "SS", "nn", "RR", "aa", "E", "I", "O", "U"};
  return kNames[static_cast<int>(viseme)];
}

bool isLeftOfPair(FaceShape shape) {
  return shapeName(shape).ends_with("Left") && shape != kJawLeft && shape != kMouthLeft;
}

FacePose symmetricFace(std::initializer_list<ShapeWeight> shapes) {
  FacePose face;
  for (const auto& [shape, weight] : shapes) {
    face.shapes[shape] = weight;
    if (isLeftOfPair(shape)) face.shapes[shape + 1] = weight;
  }
  return face;
}

FacePose visemeInShapes(Viseme viseme) {
  switch (viseme) {
    case Viseme::Sil:
      break;
    case Viseme::PP:
      return symmetricFace({{kMouthRollLower, 0.3F}, {kMouthRollUpper, 0.3F}, {kMouthPressLeft, 0.4F}});
    case Viseme::FF:
      return symmetricFace({{kJawOpen, 0.04F}, {kMouthRollLower, 0.65F}, {kMouthUpperUpLeft, 0.35F}});
    case Viseme::TH:
      return symmetricFace({{kJawOpen, 0.2F}, {kMouthUpperUpLeft, 0.2F}, {kTongueOut, 0.3F}});
    case Viseme::DD:
      return symmetricFace({{kJawOpen, 0.14F}, {kMouthUpperUpLeft, 0.2F}, {kMouthLowerDownLeft, 0.25F}});
    case Viseme::Kk:
      return symmetricFace({{kJawOpen, 0.22F}, {kMouthStretchLeft, 0.15F}, {kMouthLowerDownLeft, 0.2F}});
    case Viseme::CH:
      return symmetricFace({{kJawOpen, 0.06F},
                            {kMouthFunnel, 0.55F},
                            {kMouthUpperUpLeft, 0.25F},
                            {kMouthLowerDownLeft, 0.2F}});
    case Viseme::SS:
      return symmetricFace({{kJawOpen, 0.03F},
                            {kMouthStretchLeft, 0.3F},
                            {kMouthUpperUpLeft, 0.25F},
                            {kMouthLowerDownLeft, 0.4F}});
    case Viseme::Nn:
      return symmetricFace({{kJawOpen, 0.15F}, {kMouthUpperUpLeft, 0.1F}, {kMouthLowerDownLeft, 0.15F}});
    case Viseme::RR:
      return symmetricFace({{kJawOpen, 0.12F}, {kMouthFunnel, 0.3F}, {kMouthPucker, 0.35F}});
    case Viseme::Aa:
      return symmetricFace({{kJawOpen, 0.55F}, {kMouthUpperUpLeft, 0.15F}, {kMouthLowerDownLeft, 0.2F}});
    case Viseme::E:
      return symmetricFace({{kJawOpen, 0.3F},
                            {kMouthStretchLeft, 0.35F},
                            {kMouthUpperUpLeft, 0.2F},
                            {kMouthLowerDownLeft, 0.3F}});
    case Viseme::I:
      return symmetricFace({{kJawOpen, 0.14F},
                            {kMouthStretchLeft, 0.5F},
                            {kMouthUpperUpLeft, 0.25F},
                            {kMouthLowerDownLeft, 0.35F}});
    case Viseme::O:
      return symmetricFace({{kJawOpen, 0.36F}, {kMouthFunnel, 0.5F}, {kMouthPucker, 0.35F}});
    case Viseme::U:
      return symmetricFace({{kJawOpen, 0.12F}, {kMouthFunnel, 0.3F}, {kMouthPucker, 0.8F}});
  }
  return {};
}

}  // namespace gestura::impl
