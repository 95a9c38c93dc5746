#include "preview/render.hpp"

#include "preview/lighting.hpp"

namespace gestura::impl {
namespace {

constexpr int kSamplesPerSide = 3;
constexpr int kContourSamples = 2;    ///< Width of the line.
constexpr float kContourStep = 2.5F;  ///< The jump in depth that draws it, in pixels.
constexpr float kContourShade = 0.62F;

Camera magnified(Camera camera) {
  camera.pixel *= kSamplesPerSide;
  camera.zoom *= kSamplesPerSide;
  return camera;
}

class Shader {
 public:
  Shader(const Scene& scene, const Camera& camera, const Canvas& canvas, const Retouch& retouch)
      : scene_(scene),
        camera_(camera),
        retouch_(retouch),
        lighting_(scene, camera),
        depths_(scene, magnified(camera), canvas.width() * kSamplesPerSide,
                canvas.height() * kSamplesPerSide) {}

  /// The mean of a pixel's samples, with colour multiplied by opacity.
  Vec4 pixelAt(int column, int row) const {
    Vec4 sum(0);
    Paint paint(0);
    int painted = -1;
    for (int y = row * kSamplesPerSide; y < (row + 1) * kSamplesPerSide; ++y) {
      for (int x = column * kSamplesPerSide; x < (column + 1) * kSamplesPerSide; ++x) {
        const DepthImage::Sample sample = depths_.at(x, y);
        if (sample.triangle < 0) continue;
        if (sample.triangle != painted) paint = paintAt(scene_.triangles[sample.triangle], x, y);
        painted = sample.triangle;
        sum += paint.a * Vec4(Vec3(paint) * (onContour(x, y, sample.depth) ? kContourShade : 1), 1);
      }
    }
    return sum / static_cast<float>(kSamplesPerSide * kSamplesPerSide);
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
  Lighting lighting_;
  DepthImage depths_;
};

}  // namespace

void render(Canvas& canvas, const Scene& scene, const Camera& camera, const Retouch& retouch) {
  const Shader shader(scene, camera, canvas, retouch);
  for (int y = 0; y < canvas.height(); ++y) {
    for (int x = 0; x < canvas.width(); ++x) {
      const Vec4 pixel = shader.pixelAt(x, y);
      if (pixel.a > 0) canvas.blend(x, y, Paint(Vec3(pixel) / pixel.a, pixel.a));
    }
  }
}

}  // namespace gestura::impl
