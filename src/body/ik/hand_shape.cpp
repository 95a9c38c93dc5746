#include "body/ik/hand_shape.hpp"

#include "core/text.hpp"

namespace gestura::impl::inline body {
namespace {

/// Degrees: flexion of the three joints, then spread towards the thumb.
using Finger = std::array<float, 4>;

/// Where the thumb's three bones point: X along the fingers, Y out of the back of the hand, Z to the thumb's
/// side.
using Thumb = std::array<Vec3, 3>;

constexpr Thumb kThumbLoose{{{0.76F, -0.34F, 0.55F}, {0.92F, -0.31F, 0.24F}, {0.93F, -0.37F, 0.02F}}};
constexpr Thumb kThumbOut{{{0.62F, -0.25F, 0.74F}, {0.72F, -0.18F, 0.67F}, {0.72F, -0.10F, 0.68F}}};
constexpr Thumb kThumbWide{{{0.50F, -0.20F, 0.84F}, {0.50F, -0.12F, 0.86F}, {0.42F, -0.02F, 0.90F}}};
constexpr Thumb kThumbAlongside{{{0.80F, -0.25F, 0.55F}, {0.96F, -0.12F, 0.24F}, {0.98F, -0.05F, 0.16F}}};
constexpr Thumb kThumbLevel{{{0.80F, 0.10F, 0.59F}, {0.94F, 0.08F, 0.33F}, {0.97F, 0.04F, 0.24F}}};
constexpr Thumb kThumbAcross{{{0.68F, -0.58F, 0.45F}, {0.76F, -0.62F, -0.18F}, {0.45F, -0.35F, -0.82F}}};
constexpr Thumb kThumbUp{{{0.55F, -0.18F, 0.82F}, {0.32F, -0.10F, 0.94F}, {0.02F, 0.00F, 1.00F}}};
constexpr Thumb kThumbOpposed{{{0.62F, -0.66F, 0.42F}, {0.82F, -0.57F, 0.00F}, {0.92F, -0.20F, -0.30F}}};
constexpr Thumb kThumbRing{{{0.50F, -0.76F, 0.42F}, {0.72F, -0.68F, 0.05F}, {0.95F, 0.05F, -0.30F}}};
constexpr Thumb kThumbFacing{{{0.55F, -0.75F, 0.37F}, {0.60F, -0.80F, 0.00F}, {0.70F, -0.70F, -0.10F}}};
constexpr Thumb kThumbPursed{{{0.62F, -0.68F, 0.38F}, {0.75F, -0.62F, -0.20F}, {0.75F, -0.55F, -0.35F}}};
constexpr Thumb kThumbFolded{{{0.72F, -0.62F, 0.25F}, {0.62F, -0.25F, -0.74F}, {0.25F, 0.10F, -0.96F}}};

constexpr Finger kClosed{82, 98, 58, 0};
constexpr Finger kTucked{68, 96, 46, 0};

struct NamedShape {
  std::string_view name;
  Thumb thumb;
  std::array<Finger, 4> fingers;
};

constexpr NamedShape kShapes[] = {
    {"relaxed", kThumbLoose, {{{14, 22, 10, 2}, {19, 29, 13, 0}, {23, 34, 15, -2}, {26, 37, 17, -5}}}},
    {"loose", kThumbOut, {{{6, 12, 6, 6}, {12, 19, 9, 0}, {17, 25, 11, -4}, {20, 28, 13, -10}}}},
    {"open", kThumbOut, {{{2, 6, 4, 7}, {5, 8, 5, 1}, {7, 11, 6, -5}, {8, 12, 7, -12}}}},
    {"spread", kThumbWide, {{{-3, 3, 2, 13}, {-1, 4, 2, 2}, {0, 5, 3, -9}, {0, 5, 3, -21}}}},
    {"flat", kThumbAlongside, {{{3, 2, 1, -1}, {4, 3, 1, 0}, {5, 3, 2, 1}, {6, 4, 2, 1}}}},
    {"pressed", kThumbLevel, {{{2, 1, 0, 2}, {2, 1, 0, 0}, {1, 1, 0, -1}, {0, 1, 0, -3}}}},
    {"cup", kThumbLoose, {{{24, 22, 10, -2}, {26, 24, 11, 0}, {28, 25, 12, 2}, {30, 25, 12, 4}}}},
    {"claw", kThumbOut, {{{8, 48, 30, 10}, {10, 52, 32, 1}, {12, 52, 32, -8}, {14, 50, 30, -17}}}},
    {"fist", kThumbAcross, {kClosed, kClosed, kClosed, kClosed}},
    {"point", kThumbAcross, {{{4, 3, 2, 2}, {70, 92, 48, 0}, {78, 96, 52, 0}, {82, 96, 54, 0}}}},
    {"thumb", kThumbUp, {kClosed, kClosed, kClosed, kClosed}},
    {"pinch", kThumbOpposed, {{{44, 46, 24, 0}, {30, 34, 14, -2}, {22, 28, 12, -6}, {14, 22, 10, -13}}}},
    {"ring", kThumbRing, {{{36, 56, 36, 0}, {16, 14, 8, 0}, {4, 10, 6, -8}, {-6, 6, 4, -19}}}},
    {"gap", kThumbFacing, {{{55, 24, 10, 0}, kClosed, kClosed, kClosed}}},
    {"purse", kThumbPursed, {{{56, 26, 12, -10}, {58, 28, 12, 0}, {58, 26, 12, 12}, {56, 20, 10, 26}}}},
    {"curl", kThumbLoose, {{{44, 62, 30, 0}, {50, 68, 34, 0}, {54, 70, 34, 0}, {56, 68, 32, 0}}}},
    {"hook", kThumbAcross, {{{22, 42, 22, 2}, {64, 88, 46, 0}, {74, 94, 50, 0}, {80, 96, 54, 0}}}},
    {"grip", kThumbFacing, {{{26, 40, 24, 0}, {28, 44, 26, 0}, {30, 44, 26, 0}, {30, 42, 24, -2}}}},
    {"pen", kThumbOpposed, {{{44, 46, 24, 0}, {54, 56, 24, 0}, {64, 78, 40, 0}, {70, 84, 44, 0}}}},
    {"call", kThumbUp, {kClosed, kClosed, kTucked, {0, 3, 2, -24}}},
    {"ell", kThumbUp, {{{0, 2, 1, 0}, kTucked, kClosed, kClosed}}},
    {"pair", kThumbAcross, {{{2, 2, 1, -2}, {2, 2, 1, 1}, kTucked, kClosed}}},
    {"quote", kThumbAcross, {{{16, 62, 40, 8}, {18, 66, 42, -5}, kTucked, kClosed}}},
    {"crossed", kThumbAcross, {{{16, 2, 1, -13}, {-6, 20, 12, 15}, kTucked, kClosed}}},
    {"horns", kThumbAcross, {{{-2, 1, 1, 6}, kTucked, kTucked, {0, 3, 2, -12}}}},
    {"bent", kThumbAlongside, {{{66, 6, 3, -1}, {68, 6, 3, 0}, {68, 6, 3, 1}, {68, 6, 3, 2}}}},
    {"one", kThumbAcross, {{{-2, 1, 1, 3}, kTucked, kClosed, kClosed}}},
    {"two", kThumbAcross, {{{-2, 1, 1, 12}, {0, 2, 1, -9}, kTucked, kClosed}}},
    {"three", kThumbFolded, {{{-2, 1, 1, 14}, {0, 2, 1, 0}, {5, 4, 2, -13}, kTucked}}},
    {"four", kThumbFolded, {{{-2, 1, 1, 13}, {0, 2, 1, 2}, {1, 3, 2, -9}, {1, 3, 2, -22}}}},
    {"five", kThumbWide, {{{-4, 0, 0, 15}, {-3, 1, 0, 2}, {-2, 1, 1, -11}, {-3, 1, 1, -26}}}},
};

HandShape build(const NamedShape& named) {
  HandShape shape;
  Quat carried = kNoRotation;
  for (int segment = 0; segment < 3; ++segment) {
    const Quat turn = rotationBetween(kX + kZ, glm::conjugate(carried) * named.thumb[segment]);
    shape[segment] = toRotationVector(turn);
    carried *= turn;
  }
  for (int finger = 1; finger < kFingerCount; ++finger) {
    const Finger& degrees = named.fingers[finger - 1];
    shape[3 * finger] = toRotationVector(glm::angleAxis(degrees[3] * kDegree, -kY) *
                                         glm::angleAxis(degrees[0] * kDegree, -kZ));
    for (int segment = 1; segment < 3; ++segment)
      shape[3 * finger + segment] = -kZ * degrees[segment] * kDegree;
  }
  return shape;
}

}  // namespace

HandShape relaxedHand() { return build(kShapes[0]); }

std::optional<HandShape> handShapeNamed(std::string_view name) {
  for (const NamedShape& named : kShapes) {
    if (sameIgnoringCase(named.name, name)) return build(named);
  }
  return std::nullopt;
}

std::vector<std::string> handShapeNames() {
  std::vector<std::string> names;
  for (const NamedShape& named : kShapes) names.emplace_back(named.name);
  return names;
}

}  // namespace gestura::impl::inline body
