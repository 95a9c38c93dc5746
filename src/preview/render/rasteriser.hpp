#pragma once

#include <limits>
#include <span>
#include <vector>

#include "preview/render/camera.hpp"
#include "preview/subject.hpp"

namespace gestura::impl::inline preview {

/// All or part of a subject, in one pose.
struct Scene {
  const Subject& subject;
  const PosedVertices& vertices;
  std::span<const Triangle> triangles;
  /// Where shadows fall. Unset, it is fitted to the triangles, which would make them shimmer in a video.
  std::optional<Bounds> shadowed;
};

/// The nearest triangle at the centre of each pixel. Both faces of a triangle are drawn.
class DepthImage {
 public:
  struct Sample {
    float depth = std::numeric_limits<float>::lowest();  ///< Greater is nearer.
    int triangle = -1;                                   ///< Among the scene's, or -1 for none.
  };

  DepthImage(const Scene& scene, const Camera& camera, int width, int height);

  /// Empty outside the image.
  Sample at(int x, int y) const {
    if (x < 0 || y < 0 || x >= width_ || y >= height_) return {};
    return samples_[static_cast<std::size_t>(y) * width_ + x];
  }

  /// How much of each corner of `triangle` there is at a pixel that it covers.
  Vec3 sharesAt(const Triangle& triangle, int x, int y) const;

 private:
  void draw(const Scene& scene, int index);

  int width_, height_;
  std::vector<Vec3> projected_;
  std::vector<Sample> samples_;
};

}  // namespace gestura::impl::inline preview
