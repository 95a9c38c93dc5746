#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "body/face/face_motion.hpp"
#include "body/model/model.hpp"
#include "body/rig/body.hpp"
#include "preview/image/texture.hpp"

namespace gestura::impl::inline preview {

struct Triangle {
  std::array<std::uint32_t, 3> corners;
  int material;
  int node;  ///< The one that moves it most.
  bool skinned;
  bool hasHoles;
  std::uint8_t island;  ///< A hash. Triangles that hang together by their corners have the same.
};

/// A material, as it is drawn.
struct Finishing {
  Vec3 color;  ///< Linear. With the roughness it makes a row of four.
  float roughness;
  float opacity;
  std::optional<float> alphaCutoff;
  const Texture* texture = nullptr;
  bool hasVertexColors = false;
};

/// Linear colours, in place of those of the materials so named.
using Recoloring = std::map<std::string, Vec4>;

/// A subject's vertices in one pose, in engine space.
struct PosedVertices {
  std::vector<Vec3> positions;
  std::vector<Vec4> normals;  ///< Zero where the model has none. The fourth float pads them.
};

/// A model made ready to draw: its meshes joined into one and its textures decoded.
class Subject {
 public:
  /// `placement` takes engine space to the model's world. `model` must outlive the subject.
  /// `onWarning` hears of the textures that it cannot show.
  Subject(const Model& model, const BoneFrame& placement, const WarningHandler& onWarning = {},
          int textureSide = 512, const Recoloring& colors = {});

  const BoneFrame& placement() const { return placement_; }
  std::span<const Triangle> triangles() const { return triangles_; }
  const Finishing& finishingOf(const Triangle& triangle) const { return finishings_[triangle.material]; }

  /// Of each vertex. The last two floats of a uv pad it.
  std::span<const Vec4> uvs() const { return uvs_; }
  std::span<const Vec4> colors() const { return colors_; }

  /// Those that move most with `root` or a node below it.
  std::vector<Triangle> trianglesUnder(int root) const;

  /// With the face that `face` has at `frame`.
  PosedVertices posed(std::span<const Transform> pose, const FaceMotion& face = {},
                      std::size_t frame = 0) const;

  /// With a weight for each of the model's morphs.
  PosedVertices posed(std::span<const Transform> pose, std::span<const float> weights) const;

  /// Of a triangle that has holes, at the point with those `shares` of its second and third corners.
  bool isSolidAt(const Triangle& triangle, Vec2 shares) const {
    const auto at = [&](const std::vector<Vec4>& values) {
      const auto [a, b, c] = triangle.corners;
      return values[a] + (values[b] - values[a]) * shares.x + (values[c] - values[a]) * shares.y;
    };
    const Finishing& finishing = finishingOf(triangle);
    float opacity = finishing.opacity * (finishing.hasVertexColors ? at(colors_).a : 1);
    if (finishing.texture != nullptr) {
      const Vec4 uv = at(uvs_);
      opacity *=
          static_cast<float>(finishing.texture->texelAt({withinTexture(uv.x), withinTexture(uv.y)}) >> 24) *
          (1.0F / 255);
    }
    return opacity >= finishing.alphaCutoff.value_or(0);
  }

 private:
  void decodeTextures(int side, const WarningHandler& onWarning);
  void addMesh(const Mesh& mesh);

  const Model& model_;
  BoneFrame placement_;
  std::vector<Triangle> triangles_;  ///< Those with holes, which are dear to test, come last.
  std::vector<Vec4> uvs_;
  std::vector<Vec4> colors_;
  std::vector<Finishing> finishings_;  ///< Of the model's materials, then one for meshes that have none.
  std::vector<std::unique_ptr<const Texture>> textures_;
};

}  // namespace gestura::impl::inline preview
