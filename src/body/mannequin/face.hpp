#pragma once

#include <vector>

#include "body/mannequin/features.hpp"
#include "body/mannequin/figure.hpp"

namespace gestura::impl::inline body {

inline constexpr float kEyeRadius = 0.0172F;

struct FacePiece {
  Solid solid;
  Finish finish;
  Bone bone = kHead;
  std::vector<Vec3> normals = solid.normals();
};

/// What can move on the standard head.
class Face {
 public:
  /// `eye` is the centre of the left one.
  Face(Solid skull, Vec3 eye);

  /// Any features give the same triangles.
  std::vector<FacePiece> pieces(const Features& features) const;

 private:
  enum Part : std::uint8_t { kSkin, kMouth, kBrows, kEyes, kPartCount };

  static bool moves(Part part, const Features& features);
  std::vector<FacePiece> carve(Part part, const Features& features) const;

  Solid skull_;
  Vec3 eye_;
  std::array<std::vector<FacePiece>, kPartCount>
      atRest_;  ///< Carving is dear, and most morphs move one part.
};

}  // namespace gestura::impl::inline body
