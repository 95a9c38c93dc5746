#include "body/mannequin/features.hpp"

#include "body/face/face.hpp"

namespace gestura::impl::inline body {
namespace {

/// The left shape of a pair stands for either, and moves its own side. Any other moves both.
struct ShapeRow {
  FaceShape shape;
  HalfFeatures half;
  Features whole;
};

// clang-format off
constexpr auto kShapes = std::to_array<ShapeRow>({
    {kBrowDownLeft, {.browInnerUp = -8, .browOuterUp = 0.5F, .browIn = 3, .upperLidUp = -9}},
    {kBrowInnerUp, {.browInnerUp = 11, .browOuterUp = -1}},
    {kBrowOuterUpLeft, {.browInnerUp = 1.5F, .browOuterUp = 11, .upperLidUp = 3}},
    {kCheekPuff, {.cornerOut = -5, .cornerUp = -4, .cheekOut = 9}},
    {kCheekSquintLeft, {.cheekUp = 4, .lowerLidUp = 20}},
    {kNoseSneerLeft, {.lipUp = 2, .cheekUp = 2, .noseUp = 3.5F, .browInnerUp = -2.5F}},
    {kEyeBlinkLeft, {.browInnerUp = -0.7F, .browOuterUp = -0.7F, .upperLidUp = -52, .lowerLidUp = 33}},
    {kEyeSquintLeft, {.upperLidUp = -11, .lowerLidUp = 28}},
    {kEyeWideLeft, {.upperLidUp = 16}},
    {kEyeLookDownLeft, {.upperLidUp = -10, .eyeUp = -30}},
    {kEyeLookInLeft, {.eyeOut = -30}},
    {kEyeLookOutLeft, {.eyeOut = 30}},
    {kEyeLookUpLeft, {.upperLidUp = 10, .eyeUp = 30}},
    {kJawForward, {}, {.jawForward = 6}},
    {kJawLeft, {}, {.jawLeft = 8, .mouthLeft = 3}},
    {kJawRight, {}, {.jawLeft = -8, .mouthLeft = -3}},
    {kJawOpen, {.cornerOut = -3, .cornerUp = -9, .lipUp = 5, .upperTeeth = 4, .gap = 16, .tongue = 7}, {.jawDown = 16}},
    {kMouthFunnel, {.cornerOut = -9, .cornerUp = -6, .lipUp = 5, .upperTeeth = 2, .gap = 8}},
    {kMouthPucker, {.cornerOut = -13, .cornerUp = -5.5F, .lipUp = 1.5F, .gap = 2.5F, .lipLine = 0.6F}},
    {kMouthLeft, {}, {.mouthLeft = 9}},
    {kMouthRight, {}, {.mouthLeft = -9}},
    {kMouthSmileLeft, {.cornerOut = 6, .cornerUp = 6, .lipUp = -1, .cheekOut = 1.5F, .cheekUp = 2}},
    {kMouthFrownLeft, {.cornerOut = -2, .cornerUp = -11, .lipUp = 3.5F}},
    {kMouthDimpleLeft, {.cornerOut = 4, .cornerUp = 1.5F}},
    {kMouthStretchLeft, {.cornerOut = 5, .cornerUp = -6}},
    {kMouthRollLower, {.cornerUp = -1.5F, .lipUp = 1.5F, .lipLine = -0.3F}},
    {kMouthRollUpper, {.cornerUp = -2, .lipUp = -0.5F, .lipLine = -0.3F}},
    {kMouthShrugLower, {.cornerUp = -1, .lipUp = 3.5F}, {.jawDown = -2}},
    {kMouthShrugUpper, {.cornerUp = 1, .lipUp = 2}},
    {kMouthPressLeft, {.cornerOut = -1, .cornerUp = -4, .lipUp = 1.5F, .lipLine = -0.3F}},
    {kMouthLowerDownLeft, {.gap = 6, .lowerTeeth = 1.5F}},
    {kMouthUpperUpLeft, {.lipUp = 7, .upperTeeth = 9}},
    {kTongueOut, {.tongue = 10}},
});

struct VisemeRow {
  Viseme viseme;
  HalfFeatures lips;
  float jawDown = 0;
};

// The corners' out and up; the upper lip; upper teeth, gap, tongue and lower teeth.
constexpr auto kVisemes = std::to_array<VisemeRow>({
    {Viseme::PP, {-2, -3, 1.5F, 0, 0, 0, 0, 0.3F}, -1},
    {Viseme::FF, {-1, -2.5F, 4.5F, 5.5F, 0, 0, 0}, 0},
    {Viseme::TH, {-1, -2, 4, 3.5F, 0.5F, 6, 0}, 3},
    {Viseme::DD, {0, -1.5F, 3.5F, 4, 2.5F, 1.5F, 1.5F}, 3},
    {Viseme::Kk, {0, -2, 4, 3.5F, 6, 3, 0}, 5},
    {Viseme::CH, {-7, -5, 6, 5, 1.2F, 0, 4.5F}, 2},
    {Viseme::SS, {1.5F, -1.5F, 3.5F, 4.2F, 0.7F, 0, 3.2F}, 1},
    {Viseme::Nn, {-1, -1.5F, 3, 3, 2, 3, 0}, 3},
    {Viseme::RR, {-8, -5, 4.5F, 3, 4.5F, 1.5F, 0}, 3},
    {Viseme::Aa, {-1.5F, -3, 5.5F, 4.2F, 12, 5.5F, 0}, 11},
    {Viseme::E, {2, -1.5F, 4.5F, 4.2F, 7, 3.5F, 0}, 6},
    {Viseme::I, {4, 0, 4, 4.2F, 3.5F, 0, 2.5F}, 3},
    {Viseme::O, {-10.5F, -7, 7, 1.5F, 14, 3.5F, 0}, 9},
    {Viseme::U, {-14.5F, -6.5F, 4.5F, 0, 9, 0, 0, 0.3F}, 4},
});
// clang-format on

}  // namespace

std::vector<NamedFeatures> faceMorphs(bool hasEyeBones) {
  std::vector<NamedFeatures> morphs;
  for (const ShapeRow& row : kShapes) {
    if (hasEyeBones && (row.half.eyeOut != 0 || row.half.eyeUp != 0)) continue;
    if (!isLeftOfPair(row.shape)) {
      morphs.push_back({std::string(shapeName(row.shape)), row.whole});
      morphs.back().features.half.fill(row.half);
      continue;
    }
    for (const Side side : kSides) {
      morphs.push_back({std::string(shapeName(static_cast<FaceShape>(row.shape + int{side})))});
      morphs.back().features.half[side] = row.half;
    }
  }
  for (const auto& [viseme, lips, jawDown] : kVisemes)
    morphs.push_back({"viseme_" + std::string(visemeName(viseme)), {{lips, lips}, jawDown}});
  return morphs;
}

}  // namespace gestura::impl::inline body
