#include "body/face/face_lexicon.hpp"

#include "core/text.hpp"

namespace gestura::impl::inline body {
namespace {

struct UnitPart {
  int au;
  FaceShape shape;  ///< The left of a pair stands for either.
  float weight = 1;
};

// clang-format off
constexpr auto kUnitParts = std::to_array<UnitPart>({
    {1, kBrowInnerUp}, {2, kBrowOuterUpLeft}, {4, kBrowDownLeft}, {5, kEyeWideLeft},
    {6, kCheekSquintLeft}, {6, kEyeSquintLeft, 0.3F}, {7, kEyeSquintLeft}, {8, kMouthClose, 0.3F},
    {8, kJawOpen, 0.3F}, {9, kNoseSneerLeft}, {10, kMouthUpperUpLeft}, {11, kMouthUpperUpLeft, 0.4F},
    {11, kCheekSquintLeft, 0.4F}, {12, kMouthSmileLeft}, {13, kMouthSmileLeft, 0.6F},
    {13, kCheekSquintLeft, 0.5F}, {14, kMouthDimpleLeft}, {15, kMouthFrownLeft}, {16, kMouthLowerDownLeft},
    {17, kMouthShrugLower}, {17, kMouthShrugUpper, 0.4F}, {18, kMouthPucker}, {19, kTongueOut},
    {19, kJawOpen, 0.25F}, {20, kMouthStretchLeft}, {22, kMouthFunnel}, {23, kMouthPressLeft, 0.6F},
    {23, kMouthPucker, 0.3F}, {24, kMouthPressLeft}, {25, kMouthUpperUpLeft, 0.4F},
    {25, kMouthLowerDownLeft, 0.6F}, {25, kJawOpen, 0.08F}, {26, kJawOpen, 0.6F}, {27, kJawOpen},
    {28, kMouthRollLower}, {28, kMouthRollUpper}, {29, kJawForward}, {30, kJawLeft}, {33, kCheekPuff, 0.6F},
    {33, kMouthFunnel, 0.3F}, {34, kCheekPuff}, {41, kEyeBlinkLeft, 0.35F}, {42, kEyeBlinkLeft, 0.7F},
    {43, kEyeBlinkLeft}, {44, kEyeSquintLeft}, {45, kEyeBlinkLeft}, {46, kEyeBlinkLeft},
    {46, kCheekSquintLeft, 0.5F}});
// clang-format on

constexpr int kJawSideways = 30;
constexpr int kWink = 46;

struct Unit {
  int au = 0;
  float amount = 1;
  std::optional<Side> side;
};

struct Lexeme {
  std::string_view name;
  std::array<Unit, 6> units;
};

constexpr auto kLexemes = std::to_array<Lexeme>({
    {"OBLIQUE_BROWS", {{{1}, {4, 0.4F}}}},
    {"RAISE_BROWS", {{{1}, {2}}}},
    {"RAISE_LEFT_BROW", {{{2, 1, kLeft}, {1, 0.25F}}}},
    {"RAISE_RIGHT_BROW", {{{2, 1, kRight}, {1, 0.25F}}}},
    {"LOWER_BROWS", {{{4}}}},
    {"LOWER_LEFT_BROW", {{{4, 1, kLeft}}}},
    {"LOWER_RIGHT_BROW", {{{4, 1, kRight}}}},
    {"RAISE_MOUTH_CORNERS", {{{12}}}},
    {"RAISE_LEFT_MOUTH_CORNER", {{{12, 1, kLeft}}}},
    {"RAISE_RIGHT_MOUTH_CORNER", {{{12, 1, kRight}}}},
    {"LOWER_MOUTH_CORNERS", {{{15}}}},
    {"LOWER_LEFT_MOUTH_CORNER", {{{15, 1, kLeft}}}},
    {"LOWER_RIGHT_MOUTH_CORNER", {{{15, 1, kRight}}}},
    {"OPEN_MOUTH", {{{27, 0.8F}}}},
    {"OPEN_LIPS", {{{25}}}},
    {"WIDEN_EYES", {{{5}}}},
    {"CLOSE_EYES", {{{43}}}},
    {"SMILE", {{{12}, {6, 0.4F}}}},
    {"HAPPY", {{{12}, {6, 0.8F}, {25}, {26, 0.25F}, {2, 0.3F}}}},
    {"SAD", {{{1}, {4, 0.3F}, {15}, {17, 0.3F}, {41, 0.6F}}}},
    {"ANGRY", {{{4}, {7, 0.6F}, {9, 0.3F}, {24, 0.6F}, {15, 0.5F}}}},
    {"SURPRISED", {{{1, 0.9F}, {2}, {5}, {26, 0.7F}, {22, 0.3F}}}},
    {"AFRAID", {{{1}, {2, 0.3F}, {4, 0.3F}, {5}, {20, 0.8F}, {26, 0.4F}}}},
    {"DISGUSTED", {{{9}, {10, 0.6F}, {4, 0.6F}, {15, 0.6F}, {7, 0.6F}}}},
    {"WINK", {{{kWink}, {12, 0.7F, kLeft}}}},
});

}  // namespace

std::optional<FacePose> faceLexeme(std::string_view name) {
  for (const Lexeme& lexeme : kLexemes) {
    if (!sameIgnoringCase(lexeme.name, name)) continue;
    FacePose face;
    for (const Unit& unit : lexeme.units) {
      if (const auto part = actionUnit(unit.au, unit.side))
        face = weightedSum(Term{1, face}, Term{unit.amount, *part});
    }
    return face;
  }
  return std::nullopt;
}

std::vector<std::string> faceLexemeNames() {
  std::vector<std::string> names;
  names.reserve(kLexemes.size());
  for (const Lexeme& lexeme : kLexemes) names.emplace_back(lexeme.name);
  return names;
}

std::optional<FacePose> actionUnit(int au, std::optional<Side> side) {
  if (std::ranges::count(kUnitParts, au, &UnitPart::au) == 0) return std::nullopt;
  if (au == kWink || au == kJawSideways) side = side.value_or(kLeft);
  FacePose face;
  for (const UnitPart& part : kUnitParts) {
    if (part.au != au) continue;
    const bool isSided = isLeftOfPair(part.shape) || au == kJawSideways;
    if (!isSided || side != kRight) face.shapes[part.shape] = part.weight;
    if (isSided && side != kLeft) face.shapes[part.shape + 1] = part.weight;
  }
  return face;
}

}  // namespace gestura::impl::inline body
