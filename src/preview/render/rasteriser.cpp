#include "preview/render/rasteriser.hpp"

namespace gestura::impl::inline preview {
namespace {

/// Twice the areas that `point` makes with each side. Neighbours get exactly opposite values for a shared
/// side, so no pixel falls between them.
Vec3 edgeAreas(Vec2 a, Vec2 b, Vec2 c, Vec2 point) {
  const Vec2 toA = a - point, toB = b - point, toC = c - point;
  return {toB.x * toC.y - toB.y * toC.x, toC.x * toA.y - toC.y * toA.x, toA.x * toB.y - toA.y * toB.x};
}

float sum(Vec3 v) { return v.x + v.y + v.z; }

}  // namespace

DepthImage::DepthImage(const Scene& scene, const Camera& camera, int width, int height)
    : width_(width), height_(height), samples_(static_cast<std::size_t>(width) * height) {
  projected_.reserve(scene.vertices.positions.size());
  // From here on, pixel centres are whole numbers.
  for (const Vec3 position : scene.vertices.positions)
    projected_.push_back(camera.project(position) - Vec3(0.5F, 0.5F, 0));
  for (int index = 0; index < static_cast<int>(scene.triangles.size()); ++index) draw(scene, index);
}

Vec3 DepthImage::sharesAt(const Triangle& triangle, int x, int y) const {
  const auto [a, b, c] = triangle.corners;
  const Vec3 areas = edgeAreas(projected_[a], projected_[b], projected_[c], Vec2(x, y));
  return areas / sum(areas);
}

void DepthImage::draw(const Scene& scene, int index) {
  const Triangle& triangle = scene.triangles[index];
  const Vec3 a = projected_[triangle.corners[0]], b = projected_[triangle.corners[1]],
             c = projected_[triangle.corners[2]];
  const float area = sum(edgeAreas(a, b, c, a));
  if (!std::isnormal(area)) return;
  const Vec2 low = glm::max(glm::ceil(Vec2(glm::min(a, glm::min(b, c)))), Vec2(0));
  const Vec2 high = glm::min(Vec2(glm::max(a, glm::max(b, c))), Vec2(width_ - 1, height_ - 1));
  if (low.x > high.x || low.y > high.y) return;
  const std::optional<float> cutoff = scene.subject.materialOf(triangle).alphaCutoff;
  const float facing = std::copysign(1.0F, area);
  const Vec3 depths(a.z, b.z, c.z);
  for (auto y = static_cast<int>(low.y); y <= static_cast<int>(high.y); ++y) {
    bool entered = false;
    for (auto x = static_cast<int>(low.x); x <= static_cast<int>(high.x); ++x) {
      const Vec3 areas = facing * edgeAreas(a, b, c, Vec2(x, y));
      if (std::min({areas.x, areas.y, areas.z}) < 0) {
        if (entered) break;
        continue;
      }
      entered = true;
      const Vec3 shares = areas * (1 / sum(areas));
      const float depth = glm::dot(shares, depths);
      Sample& sample = samples_[static_cast<std::size_t>(y) * width_ + x];
      if (depth > sample.depth && (!cutoff || scene.subject.colorAt(triangle, shares).a >= *cutoff))
        sample = {depth, index};
    }
  }
}

}  // namespace gestura::impl::inline preview
