#pragma once

#include "body/face/face_motion.hpp"
#include "body/rig/rig.hpp"
#include "preview/image/canvas.hpp"
#include "preview/render/camera.hpp"
#include "preview/subject.hpp"

namespace gestura::impl::inline preview {

struct ShotOptions {
  int width = 0;
  int height = 0;
  bool isWide = false;              ///< The feet are in view, even if they stay still.
  std::optional<Paint> background;  ///< Unset: a floor.
  WarningHandler onWarning;
};

/// A motion seen by a camera that never moves. It keeps the head and hands in view throughout, and the feet
/// too if they move.
class Shot {
 public:
  /// What the arguments refer to must outlive the shot.
  Shot(const Model& model, const Rig& rig, const Reel& motion, const FaceMotion& face,
       const ShotOptions& options);

  Canvas draw(std::size_t frame) const;

 private:
  Reel motion_;
  FaceMotion face_;
  Subject subject_;
  Bounds bounds_;  ///< Of what is in view.
  Camera camera_;
  Canvas backdrop_;
};

}  // namespace gestura::impl::inline preview
