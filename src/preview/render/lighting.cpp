#include "preview/render/lighting.hpp"

namespace gestura::impl::inline preview {
namespace {

constexpr int kShadowSide = 320;
constexpr Vec3 kKeyLight{0.86F, 0.83F, 0.78F};
constexpr Vec3 kFillLight{0.17F, 0.19F, 0.23F};
constexpr Vec3 kRimLight{0.30F, 0.32F, 0.36F};
constexpr Vec3 kSkyLight{0.36F, 0.37F, 0.40F};
constexpr Vec3 kGroundLight{0.19F, 0.17F, 0.16F};

Camera framing(const Scene& scene, Vec3 direction) {
  Camera camera{.axes = viewFrom(direction), .pixel = Vec2(kShadowSide / 2.0F)};
  Bounds bounds;
  if (scene.shadowed) {
    for (int corner = 0; corner < 8; ++corner) {
      const Vec3 far(corner & 1, corner >> 1 & 1, corner >> 2);
      bounds.include((scene.shadowed->low + far * scene.shadowed->size()) * camera.axes);
    }
  } else {
    for (const Triangle& triangle : scene.triangles) {
      for (const std::uint32_t corner : triangle.corners)
        bounds.include(scene.vertices.positions[corner] * camera.axes);
    }
  }
  camera.focus = camera.axes * bounds.centre();
  camera.zoom = kShadowSide / std::max({bounds.size().x, bounds.size().y, 1e-3F});
  return camera;
}

float facing(Vec3 normal, Vec3 light) { return std::max(0.0F, glm::dot(normal, light)); }

}  // namespace

Lighting::Lighting(const Scene& scene, const Camera& camera)
    : eye_(camera.axes[2]),
      key_(camera.axes * glm::normalize(Vec3(-0.45F, 0.55F, 0.75F))),
      fill_(camera.axes * glm::normalize(Vec3(0.75F, -0.1F, 0.6F))),
      rim_(camera.axes * glm::normalize(Vec3(0.8F, 0.4F, -0.5F))),
      halfway_(glm::normalize(eye_ + key_)),
      keyView_(framing(scene, key_)),
      keyDepths_(scene, keyView_, kShadowSide, kShadowSide) {}

Vec3 Lighting::shade(Vec3 position, Vec3 normal, Vec3 color, float roughness) const {
  const float key = facing(normal, key_);
  const float reaching = key > 0 ? keyReaching(position, normal) : 0;
  const Vec3 diffuse = glm::mix(kGroundLight, kSkyLight, 0.5F + 0.5F * normal.y) +
                       kKeyLight * key * (0.3F + 0.7F * reaching) + kFillLight * facing(normal, fill_);
  // Schlick's stand-in for a power of the cosine.
  const float gloss = 1 - saturate(roughness);
  const float sharpness = 10 + 300 * gloss * gloss;
  const float aligned = facing(normal, halfway_);
  const float highlight = aligned / (sharpness - sharpness * aligned + aligned);
  const float rim = facing(normal, rim_) * (1 - facing(normal, eye_));
  return color * diffuse + kKeyLight * (0.4F * gloss * highlight * highlight * reaching) +
         kRimLight * (0.35F + color) * rim;
}

float Lighting::keyReaching(Vec3 position, Vec3 normal) const {
  const float texel = 1 / keyView_.zoom;
  const Vec3 seen = keyView_.project(position + normal * (2 * texel)) - Vec3(0.5F, 0.5F, 0);
  if (!(std::abs(seen.x) + std::abs(seen.y) < 4 * kShadowSide)) return 1;
  const Vec2 cell = glm::floor(Vec2(seen));
  const Vec2 past = Vec2(seen) - cell;
  // A box three texels wide that slides smoothly over four.
  const std::array<Vec2, 4> weights{1.0F - past, Vec2(1), Vec2(1), past};
  float lit = 0;
  for (int row = 0; row < 4; ++row) {
    for (int column = 0; column < 4; ++column) {
      const float blocker =
          keyDepths_.at(static_cast<int>(cell.x) + column - 1, static_cast<int>(cell.y) + row - 1).depth;
      if (blocker < seen.z + 1.5F * texel) lit += weights[column].x * weights[row].y;
    }
  }
  return lit / 9;
}

}  // namespace gestura::impl::inline preview
