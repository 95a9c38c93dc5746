#pragma once

#include <optional>

#include "preview/film/blocking.hpp"

namespace gestura::impl::inline preview {

/// Where a camera stands and what it must show, whatever the shape of the picture.
struct CameraAngle {
  Vec3 eye{0};
  Vec3 target{0};
  Vec2 halfSize{1};  ///< Metres to each side of the target, and above and below it.

  Camera cameraFor(int width, int height) const;
};

/// Everybody from head to foot, from where most of their faces are seen.
CameraAngle wideAngle(std::span<const Whereabouts> cast);

/// The speaker from the hips up, from near the eye line of those `addressed`, and on the side of that line
/// where the `wide` camera is. Unset if others are in the way of every such camera.
std::optional<CameraAngle> speakerAngle(std::span<const Whereabouts> cast, std::size_t speaker,
                                        std::span<const std::size_t> addressed, const CameraAngle& wide);

}  // namespace gestura::impl::inline preview
