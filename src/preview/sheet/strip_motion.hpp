#pragma once

#include <span>
#include <vector>

#include "preview/contact_sheet.hpp"
#include "preview/render/camera.hpp"
#include "preview/subject.hpp"

namespace gestura::impl::inline preview {

/// The character at one moment, in engine space.
struct Still {
  Seconds time = 0;
  PosedVertices vertices;
  PerBone<Vec3> joints{};
  Vec3 station{0};  ///< The point of the floor that the cameras keep to.
};

/// The part of a motion that one strip shows. Where the character travels, the cameras go with it.
class StripMotion {
 public:
  /// `moments` is not empty. The other arguments must outlive this object.
  StripMotion(const Subject& subject, const Rig& rig, const Reel& motion,
              std::span<const SheetMoment> moments, const FaceMotion& face = {});

  Still stillAt(Seconds time) const;

  /// The path of a wrist from the first moment to the last, at even times, measured from the station.
  std::span<const Vec3> trail(Side side) const { return trails_[side]; }

  /// How many points of a trail lie at or before `time`.
  std::size_t trailCountBy(Seconds time) const;

  /// The side whose wrist travels farther.
  Side busierSide() const;

  /// Around the character at every moment, the trails and the floor, measured from the station.
  const Bounds& bounds() const { return bounds_; }

 private:
  PerBone<Vec3> jointsIn(const Pose& pose) const;
  Vec3 stationUnder(const PerBone<Vec3>& joints) const;

  const Subject& subject_;
  const Rig& rig_;
  Reel motion_;
  FaceMotion face_;
  std::vector<Seconds> trailTimes_;
  PerSide<std::vector<Vec3>> trails_;
  bool travels_ = false;
  Bounds bounds_;
};

}  // namespace gestura::impl::inline preview
