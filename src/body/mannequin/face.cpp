#include "body/mannequin/face.hpp"

#include <iterator>

namespace gestura::impl::inline body {
namespace {

constexpr float kMillimetre = 0.001F;

Vec3 onSide(Side side, Vec3 left) { return side == kLeft ? left : mirrored(left); }

Solid movedSkull(Solid skull, const Features& features) {
  const Vec3 jaw = Vec3(features.jawLeft, -features.jawDown, features.jawForward) * kMillimetre;
  for (const Side side : kSides) {
    const HalfFeatures& half = features.half[side];
    skull.swell(onSide(side, {0.058F, 1.588F, 0.050F}), {0.014F, 0.016F, 0.02F},
                onSide(side, Vec3(1, 0, 0.5F) * half.cheekOut * kMillimetre));
    skull.swell(onSide(side, {0.046F, 1.608F, 0.068F}), {0.012F, 0.011F, 0.02F},
                Vec3(0, 0.6F, 0.6F) * half.cheekUp * kMillimetre);
  }
  return skull.warp([&](Vec3 point) {
    return point + jaw * easeBetween(1.605, 1.545, point.y) * easeBetween(-0.03, 0.06, point.z);
  });
}

Solid nose(const Features& features) {
  Solid solid = loft({{1.598F, 0.009F, 0.082F, 0.100F},
                      {1.603F, 0.017F, 0.074F, 0.111F},
                      {1.615F, 0.012F, 0.074F, 0.105F},
                      {1.634F, 0.008F, 0.072F, 0.092F},
                      {1.654F, 0.009F, 0.070F, 0.085F}},
                     {12, 11});
  for (const Side side : kSides) {
    solid.swell(onSide(side, {0.012F, 1.603F, 0.095F}), Vec3(0.012F),
                kY * features.half[side].noseUp * kMillimetre);
  }
  return solid;
}

Solid brow(const Solid& skull, Side side, const HalfFeatures& half) {
  constexpr float kThickness = 0.0026F;
  const Solid forehead = skull.frontPatch({-0.055F, 1.655F}, {0.055F, 1.685F});
  const Vec2 inner = Vec2(0.017F, 1.669F) + Vec2(-half.browIn, half.browInnerUp) * kMillimetre;
  const Vec2 outer = Vec2(0.051F, 1.665F) + Vec2(-half.browIn / 2, half.browOuterUp * 0.8F) * kMillimetre;
  const float arch = 0.0045F + 0.25F * (half.browOuterUp - std::abs(half.browInnerUp) * 0.8F) * kMillimetre;
  Solid line = loft({{0, 0.5F, -0.3F, 0.3F},
                     {0.2F, 1, -0.7F, 0.7F},
                     {0.5F, 1.1F, -0.7F, 0.7F},
                     {0.8F, 1, -0.7F, 0.7F},
                     {1, 0.5F, -0.3F, 0.3F}},
                    {6, 10});
  float level = -1;
  Vec3 centre(0);
  return line.warp([&](Vec3 point) {
    if (point.y != level) {
      level = point.y;
      const float along = side == kLeft ? level : 1 - level;
      const Vec2 place = glm::mix(inner, outer, along) + Vec2(0, 4 * arch * along * (1 - along));
      centre = forehead.frontAt({place.x * outward(side), place.y});
    }
    return centre + kThickness * Vec3(0, -point.x, point.z + 0.15F);
  });
}

void addEye(std::vector<FacePiece>& pieces, Side side, Vec3 centre, const HalfFeatures& half) {
  const Quat look = fromRotationVector(Vec3(-half.eyeUp, outward(side) * half.eyeOut, 0) * kDegree);
  const auto addLens = [&](Vec3 offset, Vec3 radii, Detail detail, Finish finish) {
    pieces.push_back({ball(detail).place(centre + look * offset, look * frameFromYZ(kZ, -kY), radii), finish,
                      onSide(side, kLeftEye)});
  };
  addLens(Vec3(0), Vec3(kEyeRadius), {14, 8}, kIvory);
  addLens({0, 0, 0.0126F}, {0.0106F, 0.0051F, 0.0106F}, {14, 6}, kEbony);
  addLens({0.0032F, 0.003F, 0.0169F}, {0.0021F, 0.0007F, 0.0021F}, {8, 3}, kIvory);

  // A morph moves in a straight line, so a lid is wide enough to clear the eye when half shut.
  const auto addLid = [&](float radius, float degrees, Finish finish) {
    const Quat turn = glm::angleAxis(-degrees * kDegree, kX);
    pieces.push_back({dome({14, 5}).place(centre, turn, radius * kEyeRadius * Vec3(1.1F, 1, 1)), finish});
  };
  addLid(1.16F, 32 + half.upperLidUp, kEbony);  // Its edge is the line of the lashes.
  addLid(1.19F, 38 + half.upperLidUp, kMaple);
  addLid(1.07F, 180 - 52 + half.lowerLidUp, kMaple);
}

/// The mouth is painted on in bands, one under the other. Every morph only widens them, so that no mixture of
/// morphs makes one cross another.
class Mouth {
 public:
  Mouth(const Solid& skin, const Features& features) {
    for (int column = 0; column < kColumns; ++column) {
      const float across = -std::cos(kPi * static_cast<float>(column) / (kColumns - 1));
      addColumn(skin, features, across);
    }
  }

  std::vector<FacePiece> bands() const {
    std::vector<FacePiece> pieces;
    pieces.reserve(kBands.size());
    for (const auto& [first, last, finish] : kBands) pieces.push_back(band(first, last, finish));
    return pieces;
  }

 private:
  struct Band {
    int firstRow, lastRow;
    Finish finish;
  };

  static constexpr int kColumns = 17, kRows = 10;
  static constexpr auto kBands = std::to_array<Band>(
      {{0, 2, kInlay}, {2, 3, kIvory}, {3, 5, kInlay}, {5, 6, kRosewood}, {6, 7, kIvory}, {7, 9, kInlay}});

  /// `across` runs from -1 at the right corner to 1 at the left.
  void addColumn(const Solid& skin, const Features& features, float across) {
    constexpr float kHalfWidth = 22, kRestingSmile = 6.5F, kLine = 1.7F, kRelief = 1.3F, kCornerHeight = 1580;
    const auto here = [&](float HalfFeatures::* feature) {
      return std::lerp(features.half[kRight].*feature, features.half[kLeft].*feature,
                       easeBetween(-1, 1, across));
    };
    const auto oval = [&](float width) { return std::sqrt(saturate(1 - across * across / (width * width))); };
    const float middle = 1 - across * across;
    const float open = oval(1);
    const float x = features.mouthLeft + across * (kHalfWidth + here(&HalfFeatures::cornerOut));
    // Parted lips are an oval, and closed ones a shallow curve.
    const float arch =
        std::max(features.half[kLeft].opening(), features.half[kRight].opening()) > 0 ? open : middle;
    const float top = kCornerHeight - kRestingSmile * middle + here(&HalfFeatures::cornerUp) * (1 - middle) +
                      here(&HalfFeatures::lipUp) * arch;
    const float upperTeeth = here(&HalfFeatures::upperTeeth), lowerTeeth = here(&HalfFeatures::lowerTeeth);
    const float tongue = here(&HalfFeatures::tongue);
    const float bottom = top - (upperTeeth + here(&HalfFeatures::gap) + tongue + lowerTeeth) * open;
    const float gapTop = top - upperTeeth * oval(0.93F);
    const float tongueBottom = bottom + lowerTeeth * oval(0.85F);
    const float gapBottom = tongueBottom + tongue * oval(0.72F);
    const float line = kLine + here(&HalfFeatures::lipLine);
    // The two outer rows at each edge are the lip line. It leans out, and so runs round the corners.
    const Vec2 lean = Vec2(across * across * across, 0.4F + 0.6F * open) * line;
    const std::array<Vec2, kRows> places{{{x + 1.3F * lean.x, top + 1.3F * lean.y},
                                          {x + 0.8F * lean.x, top + 0.8F * lean.y},
                                          {x, top},
                                          {x, gapTop},
                                          {x, (gapTop + gapBottom) / 2},
                                          {x, gapBottom},
                                          {x, tongueBottom},
                                          {x, bottom},
                                          {x + 0.8F * lean.x, bottom - 0.8F * lean.y},
                                          {x + 1.3F * lean.x, bottom - 1.3F * lean.y}}};
    for (int row = 0; row < kRows; ++row) {
      const float relief = row == 0 || row == kRows - 1 ? -0.3F : kRelief;
      points_.push_back(skin.frontAt(places[row] * kMillimetre) + kZ * relief * kMillimetre);
    }
    normals_.push_back(glm::normalize(Vec3(0.4F * across, 0, 1)));
  }

  FacePiece band(int firstRow, int lastRow, Finish finish) const {
    FacePiece piece{{}, finish};
    const auto rows = static_cast<std::uint32_t>(lastRow - firstRow + 1);
    for (int column = 0; column < kColumns; ++column) {
      for (int row = firstRow; row <= lastRow; ++row) {
        const auto corner = static_cast<std::uint32_t>(piece.solid.points.size());
        piece.solid.points.push_back(points_[column * kRows + row]);
        piece.normals.push_back(normals_[column]);
        if (column == 0 || row == firstRow) continue;
        piece.solid.indices.insert(piece.solid.indices.end(), {corner, corner - 1, corner - rows - 1,  //
                                                               corner, corner - rows - 1, corner - rows});
      }
    }
    return piece;
  }

  std::vector<Vec3> points_;
  std::vector<Vec3> normals_;  ///< One for each column.
};

}  // namespace

Face::Face(Solid skull, Vec3 eye) : skull_(std::move(skull)), eye_(eye) {
  for (int part = 0; part < kPartCount; ++part) atRest_[part] = carve(static_cast<Part>(part), {});
}

std::vector<FacePiece> Face::pieces(const Features& features) const {
  std::vector<FacePiece> all;
  for (int index = 0; index < kPartCount; ++index) {
    const auto part = static_cast<Part>(index);
    std::ranges::move(moves(part, features) ? carve(part, features) : atRest_[part], std::back_inserter(all));
  }
  return all;
}

bool Face::moves(Part part, const Features& features) {
  const auto any = [](auto... values) { return ((values != 0) || ...); };
  const bool jawMoves = any(features.jawDown, features.jawLeft, features.jawForward, features.mouthLeft);
  return std::ranges::any_of(features.half, [&](const HalfFeatures& half) {
    if (part == kBrows) return any(half.browInnerUp, half.browOuterUp, half.browIn);
    if (part == kEyes) return any(half.upperLidUp, half.lowerLidUp, half.eyeOut, half.eyeUp);
    if (part == kSkin) return jawMoves || any(half.cheekOut, half.cheekUp, half.noseUp);
    return jawMoves || any(half.cornerOut, half.cornerUp, half.lipUp, half.lipLine, half.opening());
  });
}

std::vector<FacePiece> Face::carve(Part part, const Features& features) const {
  if (part == kSkin) return {{movedSkull(skull_, features), kMaple}, {nose(features), kMaple}};
  if (part == kMouth)
    return Mouth(movedSkull(skull_, features).frontPatch({-0.032F, 1.535F}, {0.032F, 1.590F}), features)
        .bands();
  std::vector<FacePiece> pieces;
  for (const Side side : kSides) {
    if (part == kEyes) addEye(pieces, side, onSide(side, eye_), features.half[side]);
    if (part == kBrows) pieces.push_back({brow(skull_, side, features.half[side]), kInlay});
  }
  return pieces;
}

}  // namespace gestura::impl::inline body
