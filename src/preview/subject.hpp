#pragma once

#include <array>
#include <cstdint>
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
};

/// A subject's vertices in one pose, in engine space.
struct PosedVertices {
  std::vector<Vec3> positions;
  std::vector<Vec3> normals;  ///< Zero where the model has none.
};

/// A model made ready to draw: its meshes joined into one and its textures decoded.
class Subject {
 public:
  /// `placement` takes engine space to the model's world. `model` must outlive the subject.
  /// `onWarning` hears of the textures that it cannot show.
  Subject(const Model& model, const BoneFrame& placement, const WarningHandler& onWarning = {},
          int textureSide = 512);

  const BoneFrame& placement() const { return placement_; }
  std::span<const Triangle> triangles() const { return triangles_; }
  const Material& materialOf(const Triangle& triangle) const { return materials_[triangle.material]; }

  /// Those that move most with `root` or a node below it.
  std::vector<Triangle> trianglesUnder(int root) const;

  /// With the face that `face` has at `frame`.
  PosedVertices posed(std::span<const Transform> pose, const FaceMotion& face = {},
                      std::size_t frame = 0) const;

  /// Linear RGBA at the point that has those `shares` of the triangle's corners.
  Vec4 colorAt(const Triangle& triangle, Vec3 shares) const;

 private:
  void decodeTextures(int side, const WarningHandler& onWarning);
  void addMesh(const Mesh& mesh);

  const Model& model_;
  BoneFrame placement_;
  std::vector<Triangle> triangles_;
  std::vector<Vec2> uvs_;
  std::vector<Vec4> colors_;
  std::vector<Material> materials_;  ///< The model's, then one for meshes that have none.
  std::vector<std::optional<Texture>> textures_;
};

template <typename Value>
Value interpolate(const std::vector<Value>& values, const Triangle& triangle, Vec3 shares) {
  return values[triangle.corners[0]] * shares.x + values[triangle.corners[1]] * shares.y +
         values[triangle.corners[2]] * shares.z;
}

}  // namespace gestura::impl::inline preview
