#pragma once

#include <vector>

#include "preview/image/canvas.hpp"
#include "preview/sheet/strip_motion.hpp"

namespace gestura::impl::inline preview {

/// Close-ups of one hand and its wrist, with the rest of the body and any props left out.
class HandView {
 public:
  /// `subject` must outlive the view.
  HandView(const Subject& subject, const Rig& rig, Side side);

  /// The longest side of the box around the hand, in metres.
  float sizeIn(const Still& still) const;

  /// `size` metres fill the picture's shorter side.
  Canvas draw(const Still& still, Vec3 direction, float size, int width, int height) const;

 private:
  Bounds boundsIn(const Still& still) const;

  const Subject& subject_;
  Side side_;
  std::vector<Triangle> hand_;
  std::vector<Triangle> handAndForearm_;
};

}  // namespace gestura::impl::inline preview
