#pragma once

#include "body/mannequin/figure.hpp"

namespace gestura::impl::inline body {

/// A body to dress. Each part is drawn for the standard body, then fitted to this one.
struct Fitting {
  Body body;
  Body standard = standardBody();

  /// Size against the standard body, by the height of the shoulders.
  float scale() const;

  /// The distance between two joints, against the standard body's.
  float stretch(Bone from, Bone to) const;

  /// Thickness against the standard body, of the limb between two joints.
  float girth(Bone from, Bone to) const;
};

void addTorso(Figure& figure, const Fitting& fitting);
void addHead(Figure& figure, const Fitting& fitting);
void addLeftArm(Figure& figure, const Fitting& fitting);
void addLeftHand(Figure& figure, const Fitting& fitting);
void addLeftLeg(Figure& figure, const Fitting& fitting);

/// Halfway between a left joint and its counterpart.
inline Vec3 midway(const Body& body, Bone bone) {
  return (body.joint[bone] + body.joint[mirrored(bone)]) / 2.0F;
}

}  // namespace gestura::impl::inline body
