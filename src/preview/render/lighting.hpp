#pragma once

#include "preview/render/rasteriser.hpp"

namespace gestura::impl::inline preview {

/// Key, fill and rim lights that turn with the camera. The key light casts soft shadows.
class Lighting {
 public:
  Lighting(const Scene& scene, const Camera& camera);

  /// The linear light that a point of that colour sends to the camera.
  Vec3 shade(Vec3 position, Vec3 normal, Vec3 color, float roughness) const;

 private:
  /// From 0, in shadow, to 1.
  float keyReaching(Vec3 position, Vec3 normal) const;

  Vec3 eye_, key_, fill_, rim_, halfway_;
  Camera keyView_;
  DepthImage keyDepths_;
};

}  // namespace gestura::impl::inline preview
