#include "preview/subject.hpp"

#include <iterator>
#include <map>
#include <set>

#include "preview/image/image_codec.hpp"

namespace gestura::impl::inline preview {
namespace {

constexpr Vec4 kClay{0.62F, 0.56F, 0.50F, 1};  ///< Stands for a texture that cannot be decoded.

int strongestJoint(const Skin& skin, const Mesh& mesh, std::uint32_t vertex) {
  int strongest = 0;
  for (int k = 1; k < 4; ++k)
    strongest = mesh.weights[vertex][k] > mesh.weights[vertex][strongest] ? k : strongest;
  return skin.joints[mesh.joints[vertex][strongest]];
}

}  // namespace

Subject::Subject(const Model& model, const BoneFrame& placement, const WarningHandler& onWarning,
                 int textureSide)
    : model_(model), placement_(placement), materials_(model.materials), textures_(model.images.size()) {
  decodeTextures(textureSide, onWarning);
  for (Material& material : materials_) {
    if (material.image < 0 || textures_[material.image]) continue;
    material.image = -1;
    material.color *= kClay;
  }
  materials_.push_back({.color = kClay});
  for (const Mesh& mesh : model.meshes) addMesh(mesh);
}

void Subject::decodeTextures(int side, const WarningHandler& onWarning) {
  std::set<int> used;
  for (const Material& material : materials_) {
    if (material.image >= 0) used.insert(material.image);
  }
  std::map<std::string, int> failures;  // How many, for each reason.
  for (const int image : used) {
    try {
      textures_[image] = decodeTexture(model_.images[image], side);
    } catch (const Error& error) {
      ++failures[error.what()];
    }
  }
  for (const auto& [reason, count] : failures) {
    warn(onWarning, {model_.file},
         (count == 1 ? "a texture is" : std::to_string(count) + " textures are") +
             " drawn as plain clay: " + reason);
  }
}

void Subject::addMesh(const Mesh& mesh) {
  const auto base = static_cast<std::uint32_t>(uvs_.size());
  uvs_.insert(uvs_.end(), mesh.uvs.begin(), mesh.uvs.end());
  uvs_.resize(base + mesh.positions.size(), Vec2(0));
  colors_.insert(colors_.end(), mesh.colors.begin(), mesh.colors.end());
  colors_.resize(uvs_.size(), Vec4(1));
  const bool skinned = mesh.skin >= 0 && !mesh.joints.empty();
  const int material = mesh.material < 0 ? static_cast<int>(materials_.size()) - 1 : mesh.material;
  for (std::size_t first = 0; first + 2 < mesh.indices.size(); first += 3) {
    const std::uint32_t* corners = &mesh.indices[first];
    triangles_.push_back({{base + corners[0], base + corners[1], base + corners[2]},
                          material,
                          skinned ? strongestJoint(model_.skins[mesh.skin], mesh, corners[0]) : mesh.node,
                          skinned});
  }
}

std::vector<Triangle> Subject::trianglesUnder(int root) const {
  const Skeleton& skeleton = model_.skeleton;
  std::vector<bool> inside(skeleton.nodes.size());
  for (int node = root; node < skeleton.size(); ++node) {
    const int parent = skeleton.nodes[node].parent;
    inside[node] = node == root || (parent != kNoNode && inside[parent]);
  }
  std::vector<Triangle> triangles;
  std::ranges::copy_if(triangles_, std::back_inserter(triangles), [&](const Triangle& triangle) {
    return triangle.node != kNoNode && inside[triangle.node];
  });
  return triangles;
}

PosedVertices Subject::posed(std::span<const Transform> pose, const FaceMotion& face,
                             std::size_t frame) const {
  const std::vector<Mat4> world = worldMatrices(model_.skeleton, pose);
  const std::vector<float> weights = face.morphWeights(model_, frame);
  const Quat toEngine = glm::conjugate(placement_.rotation);
  PosedVertices vertices;
  for (const Mesh& mesh : model_.meshes) {
    const std::vector<Mat4> matrices = vertexMatrices(model_, mesh, world);
    std::vector<Vec3> positions = mesh.positions, normals = mesh.normals;
    addMorphs(mesh, weights, positions, normals);
    for (std::size_t i = 0; i < matrices.size(); ++i) {
      vertices.positions.push_back(placement_.toLocal(transformPoint(matrices[i], positions[i])));
      const Vec3 normal = normals.empty() ? Vec3(0) : Mat3(matrices[i]) * normals[i];
      vertices.normals.push_back(toEngine * unitOr(normal, Vec3(0)));
    }
  }
  return vertices;
}

Vec4 Subject::colorAt(const Triangle& triangle, Vec3 shares) const {
  const Material& material = materialOf(triangle);
  const Vec4 color = material.color * interpolate(colors_, triangle, shares);
  return material.image < 0 ? color
                            : color * textures_[material.image]->at(interpolate(uvs_, triangle, shares));
}

}  // namespace gestura::impl::inline preview
