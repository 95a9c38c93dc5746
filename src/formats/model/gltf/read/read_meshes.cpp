#include <fmt/core.h>

#include <numeric>

#include "body/model/motion_limits.hpp"
#include "formats/model/gltf/read/draco.hpp"
#include "formats/model/gltf/read/reading.hpp"
#include "formats/model/influences.hpp"

namespace gestura::impl::inline formats::gltf {
namespace {

enum Mode { kTriangles = 4, kTriangleStrip = 5, kTriangleFan = 6 };

/// Nothing for a skin of another scene.
std::optional<Skin> readSkin(Reading& reading, const JsonField& source) {
  Skin skin;
  for (const JsonField& joint : source["joints"].items()) {
    skin.joints.push_back(reading.nodeOf[joint.indexIn(reading.root["nodes"])]);
  }
  if (skin.joints.empty() || skin.joints.size() > 0x10000)
    source["joints"].reject("must list 1 to 65536 nodes");
  if (std::ranges::count(skin.joints, kNoNode) > 0) return std::nullopt;
  if (const JsonField matrices = source["inverseBindMatrices"]) {
    skin.inverseBind = reading.binary.elements<Mat4>(matrices);
    if (skin.inverseBind.size() < skin.joints.size())
      matrices.reject("has fewer matrices than the skin has joints");
  }
  skin.inverseBind.resize(skin.joints.size(), Mat4(1));
  return skin;
}

std::vector<std::uint32_t> triangulated(std::vector<std::uint32_t> corners, std::size_t mode) {
  if (mode == kTriangles) {
    corners.resize(corners.size() / 3 * 3);
    return corners;
  }
  std::vector<std::uint32_t> triangles;
  for (std::size_t i = 0; i + 2 < corners.size(); ++i) {
    if (mode == kTriangleFan) {
      triangles.insert(triangles.end(), {corners[i + 1], corners[i + 2], corners[0]});
    } else {
      triangles.insert(triangles.end(), {corners[i], corners[i + 1 + i % 2], corners[i + 2 - i % 2]});
    }
  }
  return triangles;
}

class PrimitiveReader {
 public:
  PrimitiveReader(Reading& reading, const JsonField& primitive, Mesh& mesh)
      : reading_(reading), primitive_(primitive), attributes_(primitive["attributes"]), mesh_(mesh) {}

  void read(const Model& model, std::optional<DracoMesh> draco) {
    if (draco) reading_.binary.useDecoded(std::move(draco->attributes));
    mesh_.positions = reading_.binary.elements<Vec3>(attributes_["POSITION"]);
    mesh_.normals = attribute<Vec3>(attributes_["NORMAL"]);
    for (Vec3& normal : mesh_.normals) normal = unitOr(normal, kY);
    mesh_.colors = attribute<Vec4>(attributes_["COLOR_0"], true);
    // Draco gives triangles even for a strip.
    mesh_.indices = draco ? std::move(draco->triangles) : readIndices();
    if (draco) checkCount(primitive_["extensions"][kDracoExtension], draco->vertexCount);
    const JsonField materials = reading_.root["materials"];
    if (primitive_["material"]) mesh_.material = primitive_["material"].indexIn(materials);
    if (mesh_.material < 0) {
      mesh_.uvs = attribute<Vec2>(attributes_["TEXCOORD_0"]);
    } else {
      readUvs(baseColorTexture(materials.at(mesh_.material)));
    }
    if (!attributes_["JOINTS_0"]) mesh_.skin = -1;
    if (mesh_.skin >= 0) readInfluences(model.skins[mesh_.skin].joints.size());
    for (const JsonField& target : primitive_["targets"].items()) {
      mesh_.targets.push_back(
          MorphTarget::fromOffsets(attribute<Vec3>(target["POSITION"]), attribute<Vec3>(target["NORMAL"])));
    }
    reading_.binary.useDecoded({});
  }

 private:
  void checkCount(const JsonField& attribute, std::size_t count) const {
    if (count == mesh_.positions.size()) return;
    attribute.reject(fmt::format("has {} values for {} vertices", count, mesh_.positions.size()));
  }

  template <typename Element>
  std::vector<Element> attribute(const JsonField& index, bool mayLackLast = false) {
    if (!index) return {};
    std::vector<Element> values = reading_.binary.elements<Element>(index, mayLackLast);
    checkCount(index, values.size());
    return values;
  }

  std::vector<std::uint32_t> readIndices() {
    std::vector<std::uint32_t> corners(mesh_.positions.size());
    std::iota(corners.begin(), corners.end(), 0);
    if (const JsonField indices = primitive_["indices"]) {
      corners = reading_.binary.integers(indices, 1);
      if (const std::uint32_t last = std::ranges::max(corners); last >= mesh_.positions.size()) {
        indices.reject(fmt::format("uses vertex {}, but there are {}", last, mesh_.positions.size()));
      }
    }
    return triangulated(std::move(corners), primitive_["mode"].wholeOr(kTriangles));
  }

  void readUvs(const JsonField& texture) {
    const JsonField transform = texture["extensions"]["KHR_texture_transform"];
    const std::size_t set = transform["texCoord"].wholeOr(texture["texCoord"].wholeOr(0));
    mesh_.uvs = attribute<Vec2>(attributes_[fmt::format("TEXCOORD_{}", set)]);
    const Vec2 offset = transform["offset"].vectorOr(Vec2(0));
    const Vec2 scale = transform["scale"].vectorOr(Vec2(1));
    const float angle = transform["rotation"].numberOr(0);
    const Vec2 uAxis = Vec2(std::cos(angle), -std::sin(angle)) * scale.x;
    const Vec2 vAxis = Vec2(std::sin(angle), std::cos(angle)) * scale.y;
    for (Vec2& uv : mesh_.uvs) uv = offset + uAxis * uv.x + vAxis * uv.y;
  }

  void readInfluences(std::size_t jointCount) {
    std::vector<Influences> vertices(mesh_.positions.size());
    for (int set = 0; const JsonField jointsIndex = attributes_[fmt::format("JOINTS_{}", set)]; ++set) {
      const JsonField weightsIndex = attributes_[fmt::format("WEIGHTS_{}", set)];
      const std::vector<std::uint32_t> joints = reading_.binary.integers(jointsIndex, 4);
      const std::vector<float> weights = reading_.binary.floats(weightsIndex, 4);
      checkCount(jointsIndex, joints.size() / 4);
      checkCount(weightsIndex, weights.size() / 4);
      for (std::size_t i = 0; i < joints.size(); ++i) {
        if (weights[i] > 0 && joints[i] >= jointCount) {
          jointsIndex.reject(fmt::format("uses joint {}, but the skin has {}", joints[i], jointCount));
        }
        vertices[i / 4].add(static_cast<std::uint16_t>(joints[i]), weights[i]);
      }
    }
    for (const Influences& vertex : vertices) vertex.appendTo(mesh_);
  }

  Reading& reading_;
  JsonField primitive_;
  JsonField attributes_;
  Mesh& mesh_;
};

bool hasTriangles(const JsonField& primitive) {
  const std::size_t mode = primitive["mode"].wholeOr(kTriangles);
  return mode >= kTriangles && mode <= kTriangleFan && primitive["attributes"]["POSITION"];
}

/// A Draco primitive may also carry its data uncompressed.
bool needsDraco(const JsonField& root, const JsonField& primitive) {
  if (!primitive["extensions"][kDracoExtension]) return false;
  return !primitive["attributes"]["POSITION"].lookUp(root["accessors"])["bufferView"];
}

}  // namespace

void readMeshes(Reading& reading, Model& model) {
  const JsonField& root = reading.root;
  kSkinLimit.check(root["skins"].size(), {model.file});
  std::vector<int> skinOf;
  for (const JsonField& source : root["skins"].items()) {
    std::optional<Skin> skin = readSkin(reading, source);
    skinOf.push_back(skin ? static_cast<int>(model.skins.size()) : -1);
    if (skin) model.skins.push_back(std::move(*skin));
  }
  std::size_t primitives = 0;
  std::size_t vertices = 0;
  for (int node = 0; node < model.skeleton.size(); ++node) {
    const JsonField holder = root["nodes"].at(model.skeleton.nodes[node].source);
    if (!holder["mesh"]) continue;
    const JsonField source = holder["mesh"].lookUp(root["meshes"]);
    const int skin = holder["skin"] ? skinOf[holder["skin"].indexIn(root["skins"])] : -1;
    const auto firstMorph = static_cast<int>(model.morphs.size());
    primitives += source["primitives"].size();
    kMeshLimit.check(primitives, {model.file});
    readMorphs(reading, node, model);
    if (source["extras"].isObject() && source["extras"][kStandInKey]) continue;
    for (const JsonField& primitive : source["primitives"].items()) {
      Mesh mesh{
          .name = std::string(source["name"].textOr()), .node = node, .skin = skin, .firstMorph = firstMorph};
      reading.binary.spend(primitive, mesh.name.size());
      if (!hasTriangles(primitive)) continue;
      const bool isDraco = needsDraco(root, primitive);
      std::optional<DracoMesh> draco = isDraco ? decodeDraco(root, primitive, reading.binary) : std::nullopt;
      if (isDraco && !draco) {
        reading.skippedDraco = true;
        continue;
      }
      const JsonField positions = primitive["attributes"]["POSITION"].lookUp(root["accessors"]);
      vertices += std::min(draco ? draco->vertexCount : positions["count"].whole(), kVertexLimit.most + 1);
      kVertexLimit.check(vertices, {model.file});
      PrimitiveReader(reading, primitive, mesh).read(model, std::move(draco));
      if (!mesh.indices.empty()) model.meshes.push_back(std::move(mesh));
    }
  }
  if (!reading.skippedDraco) return;
  warn(reading.warnings, {model.file},
       "this build cannot decode Draco meshes (GESTURA_DRACO); GLB and HTML output keep them, but pictures "
       "lack "
       "them and the body's volumes are guessed from the skeleton");
}

}  // namespace gestura::impl::inline formats::gltf
