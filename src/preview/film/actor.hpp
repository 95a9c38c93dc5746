#pragma once

#include "body/face/face_motion.hpp"
#include "body/model/reel.hpp"
#include "body/rig/avatar.hpp"
#include "preview/subject.hpp"

namespace gestura::impl::inline preview {

/// One of a cast, to be pictured. What it points to must outlive whatever it is given to.
struct Actor {
  std::string name;
  const Avatar* avatar = nullptr;
  Reel motion;
  FaceMotion face;
  BoneFrame place;  ///< Takes its rig's world to the scene.
  Recoloring colors;

  /// The frame of its own that shows at that time. Past its end it stands still.
  std::size_t frameAt(Seconds time) const {
    return std::min(static_cast<std::size_t>(std::llround(time * motion.fps)), motion.size() - 1);
  }
};

}  // namespace gestura::impl::inline preview
