#include "body/face/face.hpp"

namespace gestura::impl::inline body {
namespace {

/// The amounts of `a` and `b`, neither below 0, whose sum is nearest to `goal`.
Vec2 amountsOf(Vec2 a, Vec2 b, Vec2 goal) {
  const auto cross = [](Vec2 u, Vec2 v) { return u.x * v.y - u.y * v.x; };
  const Vec2 exact = Vec2(cross(goal, b), cross(a, goal)) / cross(a, b);
  if (exact.x < 0) return {0, glm::dot(goal, b) / glm::dot(b, b)};
  return exact.y < 0 ? Vec2(glm::dot(goal, a) / glm::dot(a, a), 0) : exact;
}

Vec2 roundingOf(const FacePose& face) { return {face.shapes[kMouthFunnel], face.shapes[kMouthPucker]}; }

Vec2 openingOf(const FacePose& face) {
  return {std::max(0.0F, face.shapes[kJawOpen] - face.shapes[kMouthClose]),
          (face.shapes[kMouthStretchLeft] + face.shapes[kMouthStretchRight]) / 2};
}

}  // namespace

void clampShapes(FacePose& face) {
  for (int shape = 0; shape < kFaceShapeCount; ++shape)
    face.shapes[shape] = isLook(shape) ? std::max(face.shapes[shape], 0.0F) : saturate(face.shapes[shape]);
}

bool overlap(const FacePose& a, const FacePose& b) {
  const auto apart = [](float x, float y) { return x <= 0 || y <= 0; };
  return !std::ranges::equal(a.shapes, b.shapes, apart) || !std::ranges::equal(a.visemes, b.visemes, apart);
}

FacePose mirrored(const FacePose& face) {
  FacePose image = face;
  for (int shape = 0; shape < kFaceShapeCount; ++shape) {
    if (shapeName(static_cast<FaceShape>(shape)).ends_with("Left"))
      std::swap(image.shapes[shape], image.shapes[shape + 1]);
  }
  return image;
}

void addLook(Side side, Vec2 bearing, FacePose& face) {
  const Vec2 look = bearing / kFullLook;
  face.shapes[+kEyeLookOutLeft + side] += std::max(0.0F, outward(side) * look.x);
  face.shapes[+kEyeLookInLeft + side] += std::max(0.0F, -outward(side) * look.x);
  face.shapes[+kEyeLookUpLeft + side] += std::max(0.0F, look.y);
  face.shapes[+kEyeLookDownLeft + side] += std::max(0.0F, -look.y);
}

Vec2 lookOf(Side side, const FacePose& face) {
  const auto of = [&](FaceShape left) { return face.shapes[+left + side]; };
  return kFullLook * Vec2(outward(side) * (of(kEyeLookOutLeft) - of(kEyeLookInLeft)),
                          of(kEyeLookUpLeft) - of(kEyeLookDownLeft));
}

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

FacePose inVowels(FacePose face) {
  const auto opening = [](Viseme vowel) { return openingOf(visemeInShapes(vowel)); };
  const Vec2 round = amountsOf(roundingOf(visemeInShapes(Viseme::O)), roundingOf(visemeInShapes(Viseme::U)),
                               roundingOf(face));
  const Vec2 left =
      glm::max(openingOf(face) - round.x * opening(Viseme::O) - round.y * opening(Viseme::U), Vec2(0));
  // E lies between the other two.
  const Vec2 e = opening(Viseme::E);
  const Viseme other = left.y * e.x > left.x * e.y ? Viseme::I : Viseme::Aa;
  const Vec2 flat = amountsOf(e, opening(other), left);
  const float total = std::max(1.0F, round.x + round.y + flat.x + flat.y);
  face[Viseme::O] += round.x / total;
  face[Viseme::U] += round.y / total;
  face[Viseme::E] += flat.x / total;
  face[other] += flat.y / total;
  for (const FaceShape shape :
       {kJawOpen, kMouthClose, kMouthFunnel, kMouthPucker, kMouthStretchLeft, kMouthStretchRight})
    face.shapes[shape] = 0;
  return face;
}

}  // namespace gestura::impl::inline body
