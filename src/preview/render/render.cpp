#include "preview/render/render.hpp"

#include "preview/render/lighting.hpp"

namespace gestura::impl::inline preview {
namespace {

constexpr int kContourSamples = 2;    ///< Width of the line.
constexpr float kContourStep = 2.5F;  ///< The jump in depth that draws it, in pixels.
constexpr float kContourShade = 0.62F;

/// The pixels of the canvas that the scene may touch.
Rect areaOf(const Scene& scene, const Camera& camera, const Canvas& canvas) {
  Bounds seen;
  for (const Vec3 position : scene.vertices.positions) seen.include(camera.project(position));
  return canvas.covering(Vec2(seen.low), Vec2(seen.high));
}

/// To a pixel for each sample of `area`.
Camera magnified(Camera camera, Rect area, int samples) {
  camera.pixel = (camera.pixel - area.corner()) * static_cast<float>(samples);
  camera.zoom *= static_cast<float>(samples);
  return camera;
}

/// Columns and rows count from the corner of its area.
class Shader {
 public:
  Shader(const Scene& scene, const Camera& camera, Rect area, const Retouch& retouch, int samples)
      : scene_(scene),
        camera_(camera),
        retouch_(retouch),
        samples_(samples),
        lighting_(scene, camera),
        depths_(scene, magnified(camera, area, samples), area.width * samples, area.height * samples) {}

  /// The mean of a pixel's samples, with colour multiplied by opacity.
  Vec4 pixelAt(int column, int row) const {
    Vec4 sum(0);
    Paint paint(0);
    int painted = -1;
    for (int y = row * samples_; y < (row + 1) * samples_; ++y) {
      for (int x = column * samples_; x < (column + 1) * samples_; ++x) {
        const DepthImage::Sample sample = depths_.at(x, y);
        if (sample.triangle < 0) continue;
        if (sample.triangle != painted) paint = paintAt(scene_.triangles[sample.triangle], x, y);
        painted = sample.triangle;
        sum += paint.a * Vec4(Vec3(paint) * (onContour(x, y, sample.depth) ? kContourShade : 1), 1);
      }
    }
    return sum / static_cast<float>(samples_ * samples_);
  }

 private:
  Paint paintAt(const Triangle& triangle, int x, int y) const {
    const std::vector<Vec3>& positions = scene_.vertices.positions;
    const auto [a, b, c] = triangle.corners;
    const Vec3 shares = depths_.sharesAt(triangle, x, y);
    const Vec3 position = interpolate(positions, triangle, shares);
    const Vec3 face = glm::cross(positions[b] - positions[a], positions[c] - positions[a]);
    const Vec3 visibleFace = glm::dot(face, camera_.axes[2]) < 0 ? -face : face;
    const Vec3 smooth = interpolate(scene_.vertices.normals, triangle, shares);
    const Vec3 normal = glm::normalize(
        smooth == Vec3(0) ? visibleFace : (glm::dot(smooth, visibleFace) < 0 ? -smooth : smooth));
    const Paint paint(toSrgb(lighting_.shade(position, normal, scene_.subject.colorAt(triangle, shares),
                                             scene_.subject.materialOf(triangle).roughness)),
                      1);
    return retouch_ ? retouch_(position, paint) : paint;
  }

  /// Whether the surface falls away beside a sample by more than its slope explains.
  bool onContour(int x, int y, float depth) const {
    const float limit = depth - kContourStep / camera_.zoom / 2;
    const auto mean = [&](int dx, int dy) {
      return depths_.at(x - dx, y - dy).depth / 2 + depths_.at(x + dx, y + dy).depth / 2;
    };
    return mean(kContourSamples, 0) < limit || mean(0, kContourSamples) < limit;
  }

  const Scene& scene_;
  const Camera& camera_;
  const Retouch& retouch_;
  int samples_;  ///< Along each side of a pixel.
  Lighting lighting_;
  DepthImage depths_;
};

}  // namespace

void render(Canvas& canvas, const Scene& scene, const Camera& camera, const Retouch& retouch,
            int samplesPerSide) {
  const Rect area = areaOf(scene, camera, canvas);
  const Shader shader(scene, camera, area, retouch, samplesPerSide);
  for (int y = 0; y < area.height; ++y) {
    for (int x = 0; x < area.width; ++x) {
      const Vec4 pixel = shader.pixelAt(x, y);
      if (pixel.a > 0) canvas.blend(area.x + x, area.y + y, Paint(Vec3(pixel) / pixel.a, pixel.a));
    }
  }
}

}  // namespace gestura::impl::inline preview
