#include "preview/subject.hpp"

#include <glm/matrix.hpp>

#include <iterator>
#include <map>
#include <numeric>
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

/// For each vertex, one that stands for all that triangles join it to.
std::vector<std::uint32_t> islandsOf(const Mesh& mesh) {
  std::vector<std::uint32_t> leaders(mesh.positions.size());
  std::iota(leaders.begin(), leaders.end(), 0);
  const auto leaderOf = [&](std::uint32_t vertex) {
    while (leaders[vertex] != vertex) vertex = leaders[vertex] = leaders[leaders[vertex]];
    return vertex;
  };
  for (std::size_t i = 0; i < mesh.indices.size(); ++i) {
    const std::uint32_t leader = leaderOf(mesh.indices[i - i % 3]);
    leaders[leaderOf(mesh.indices[i])] = leader;
  }
  for (std::uint32_t vertex = 0; vertex < leaders.size(); ++vertex) leaders[vertex] = leaderOf(vertex);
  return leaders;
}

/// Each vertex is moved by the sum of its joints' matrices, which `palette` has. Without joints, by the
/// first.
void addSkinned(const Mesh& mesh, std::span<const Mat4> palette, bool hasJoints,
                std::span<const Vec3> positions, std::span<const Vec3> normals, Vec3* moved, Vec4* turned) {
  for (std::size_t i = 0; i < positions.size(); ++i) {
    Mat4 matrix = hasJoints ? Mat4(0) : palette[0];
    for (int k = 0; hasJoints && k < 4; ++k) {
      if (const float weight = mesh.weights[i][k]; weight > 0) matrix += palette[mesh.joints[i][k]] * weight;
    }
    const auto along = [&](Vec3 v) { return matrix[0] * v.x + matrix[1] * v.y + matrix[2] * v.z; };
    moved[i] = along(positions[i]) + matrix[3];
    if (!normals.empty()) turned[i] = Vec4(unitOr(along(normals[i]), Vec3(0)), 0);
  }
}

}  // namespace

Subject::Subject(const Model& model, const BoneFrame& placement, const WarningHandler& onWarning,
                 int textureSide, const Recoloring& colors)
    : model_(model), placement_(placement), textures_(model.images.size()) {
  decodeTextures(textureSide, onWarning);
  for (const Material& material : model.materials) {
    const Texture* texture = material.image < 0 ? nullptr : textures_[material.image].get();
    Vec4 color = colors.contains(material.name) ? colors.at(material.name) : material.color;
    if (material.image >= 0 && texture == nullptr) color *= kClay;
    finishings_.push_back({color, material.roughness, color.a, material.alphaCutoff, texture});
  }
  finishings_.push_back({kClay, Material().roughness, 1});
  for (const Mesh& mesh : model.meshes) addMesh(mesh);
  std::ranges::stable_partition(triangles_, [](const Triangle& triangle) { return !triangle.hasHoles; });
}

void Subject::decodeTextures(int side, const WarningHandler& onWarning) {
  std::set<int> used;
  for (const Material& material : model_.materials) {
    if (material.image >= 0) used.insert(material.image);
  }
  std::map<std::string, int> failures;  // How many, for each reason.
  for (const int image : used) {
    try {
      textures_[image] = std::make_unique<const Texture>(decodeTexture(model_.images[image], side));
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
  for (const Vec2 uv : mesh.uvs) uvs_.emplace_back(uv, 0, 0);
  uvs_.resize(base + mesh.positions.size(), Vec4(0));
  colors_.insert(colors_.end(), mesh.colors.begin(), mesh.colors.end());
  colors_.resize(uvs_.size(), Vec4(1));
  const bool skinned = mesh.skin >= 0 && !mesh.joints.empty();
  const int material = mesh.material < 0 ? static_cast<int>(finishings_.size()) - 1 : mesh.material;
  finishings_[material].hasVertexColors |= !mesh.colors.empty();
  const std::vector<std::uint32_t> islands = islandsOf(mesh);
  for (std::size_t first = 0; first + 2 < mesh.indices.size(); first += 3) {
    const std::uint32_t* corners = &mesh.indices[first];
    // Without normals, each triangle is flat and so has a shade of its own.
    const auto island =
        static_cast<std::uint32_t>(base + (mesh.normals.empty() ? first : islands[corners[0]]));
    triangles_.push_back({{base + corners[0], base + corners[1], base + corners[2]},
                          material,
                          skinned ? strongestJoint(model_.skins[mesh.skin], mesh, corners[0]) : mesh.node,
                          skinned,
                          finishings_[material].alphaCutoff.has_value(),
                          static_cast<std::uint8_t>(island * 0x9E3779B1U >> 24)});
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
  return posed(pose, face.morphWeights(model_, frame));
}

PosedVertices Subject::posed(std::span<const Transform> pose, std::span<const float> weights) const {
  const Mat4 toEngine = glm::inverse(placement_.matrix());
  std::vector<Mat4> world = worldMatrices(model_.skeleton, pose);
  for (Mat4& matrix : world) matrix = toEngine * matrix;
  std::vector<std::vector<Mat4>> palettes;
  for (const Skin& skin : model_.skins) {
    std::vector<Mat4>& palette = palettes.emplace_back(skin.joints.size());
    for (std::size_t i = 0; i < palette.size(); ++i) palette[i] = world[skin.joints[i]] * skin.inverseBind[i];
  }
  PosedVertices vertices{std::vector<Vec3>(uvs_.size()), std::vector<Vec4>(uvs_.size())};
  std::size_t first = 0;
  std::vector<Vec3> positions, normals;
  for (const Mesh& mesh : model_.meshes) {
    const bool morphs = !mesh.targets.empty(), hasJoints = mesh.skin >= 0 && !mesh.joints.empty();
    if (morphs) addMorphs(mesh, weights, positions = mesh.positions, normals = mesh.normals);
    const std::span<const Mat4> holder(mesh.node == kNoNode ? &toEngine : &world[mesh.node], 1);
    addSkinned(mesh, hasJoints ? palettes[mesh.skin] : holder, hasJoints, morphs ? positions : mesh.positions,
               morphs ? normals : mesh.normals, vertices.positions.data() + first,
               vertices.normals.data() + first);
    first += mesh.positions.size();
  }
  return vertices;
}

}  // namespace gestura::impl::inline preview
