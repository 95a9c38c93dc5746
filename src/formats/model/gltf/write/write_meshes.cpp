#include <map>

#include "formats/model/gltf/write/stand_ins.hpp"
#include "formats/model/gltf/write/writing.hpp"
#include "formats/model/image_type.hpp"
#include "formats/model/influences.hpp"

namespace gestura::impl::inline formats::gltf {
namespace {

class MeshWriter {
 public:
  MeshWriter(Document& document, const Model& model, const NodeIndices& nodes, StandIns* standIns)
      : document_(document), model_(model), nodes_(nodes), standIns_(standIns) {}

  /// Meshes with the same node and skin are primitives of one glTF mesh, as are those that share morphs.
  void write(const Mesh& mesh) {
    if (mesh.indices.empty()) return;
    const int skin = mesh.joints.empty() ? -1 : mesh.skin;
    Json part = standIns_ != nullptr ? standIns_->primitive(mesh.targets.size(), skin >= 0)
                                     : primitive(mesh, skin >= 0);
    const bool morphs = !mesh.targets.empty();
    if (morphs && standIns_ == nullptr) part["targets"] = writeTargets(document_, mesh);
    const auto [entry, isNew] = meshes_.try_emplace({mesh.node, skin, morphs});
    if (isNew || (mesh.node == kNoNode && !morphs)) entry->second = addHeldMesh(mesh, skin);
    document_.at("meshes", entry->second)["primitives"].push_back(std::move(part));
  }

  const MorphHolders& morphHolders() const { return morphHolders_; }

 private:
  template <typename Write>
  static int once(std::map<int, int>& written, int index, Write write) {
    if (!written.contains(index)) written[index] = write();
    return written[index];
  }

  int holderFor(const Mesh& mesh) {
    if (mesh.node != kNoNode && !document_.at("nodes", nodes_[mesh.node]).contains("mesh"))
      return nodes_[mesh.node];
    // Players find animated nodes by name, so a mesh must not take a joint's.
    const bool isTaken = mesh.name.empty() || model_.skeleton.find(mesh.name) != kNoNode;
    const int holder = document_.add("nodes", {{"name", isTaken ? mesh.name + "Mesh" : mesh.name}});
    Json& siblings = mesh.node == kNoNode ? document_.scene()["nodes"]
                                          : document_.at("nodes", nodes_[mesh.node])["children"];
    siblings.push_back(holder);
    return holder;
  }

  int addHeldMesh(const Mesh& mesh, int skin) {
    const int holder = holderFor(mesh);
    const int index = document_.add("meshes", {{"name", mesh.name}});
    document_.at("nodes", holder)["mesh"] = index;
    if (!mesh.targets.empty()) {
      morphHolders_.push_back({holder, mesh.firstMorph, static_cast<int>(mesh.targets.size())});
      for (const Morph& morph : std::span(model_.morphs).subspan(mesh.firstMorph, mesh.targets.size())) {
        document_.at("meshes", index)["weights"].push_back(morph.rest);
        document_.at("meshes", index)["extras"]["targetNames"].push_back(morph.name);
      }
    }
    if (standIns_ != nullptr) document_.at("meshes", index)["extras"][kStandInKey] = true;
    if (skin < 0) return index;
    const auto add = [&] { return writeSkin(document_, model_.skins[skin], nodes_); };
    const int written = standIns_ != nullptr ? skin : once(skins_, skin, add);
    document_.at("nodes", holder)["skin"] = written;
    return index;
  }

  bool isTextured(const Material& material) const {
    if (material.image < 0) return false;
    const std::string_view type = imageType(model_.images[material.image].bytes);
    return type == kPngType || type == kJpegType;
  }

  int addTexture(const Image& image) {
    const int view = document_.addView(image.bytes);
    const int source = document_.add("images", {{"bufferView", view}, {"mimeType", imageType(image.bytes)}});
    return document_.add("textures", {{"source", source}});
  }

  int addMaterial(const Material& material) {
    Json surface{{"baseColorFactor", toJson(glm::clamp(material.color, 0.0F, 1.0F))},
                 {"metallicFactor", 0},
                 {"roughnessFactor", saturate(material.roughness)}};
    if (isTextured(material)) {
      surface["baseColorTexture"]["index"] =
          once(textures_, material.image, [&] { return addTexture(model_.images[material.image]); });
    }
    Json entry{{"name", material.name}, {"pbrMetallicRoughness", std::move(surface)}};
    if (material.alphaCutoff) entry["alphaMode"] = material.color.a < 1 ? "BLEND" : "MASK";
    if (material.alphaCutoff && material.color.a >= 1) entry["alphaCutoff"] = *material.alphaCutoff;
    return document_.add("materials", std::move(entry));
  }

  int addPositions(const std::vector<Vec3>& positions) {
    Vec3 low = positions[0];
    Vec3 high = positions[0];
    for (const Vec3& position : positions) {
      low = glm::min(low, position);
      high = glm::max(high, position);
    }
    const int accessor = document_.addAccessor(positions, "VEC3", ViewUse::kVertices);
    document_.at("accessors", accessor).update({{"min", toJson(low)}, {"max", toJson(high)}});
    return accessor;
  }

  int addIndices(const Mesh& mesh) {
    if (mesh.positions.size() >= 0xFFFF) {
      return document_.addAccessor(mesh.indices, "SCALAR", ViewUse::kIndices, kUnsignedInt);
    }
    const std::vector<std::uint16_t> narrow(mesh.indices.begin(), mesh.indices.end());
    return document_.addAccessor(narrow, "SCALAR", ViewUse::kIndices, kUnsignedShort);
  }

  /// glTF forbids a repeated joint, and wants joint 0 wherever the weight is 0.
  void addInfluences(const Mesh& mesh, Json& attributes) {
    Mesh tidy;
    for (std::size_t vertex = 0; vertex < mesh.joints.size(); ++vertex) {
      Influences influences;
      for (int i = 0; i < 4; ++i) influences.add(mesh.joints[vertex][i], mesh.weights[vertex][i]);
      influences.appendTo(tidy);
    }
    attributes["JOINTS_0"] = document_.addAccessor(tidy.joints, "VEC4", ViewUse::kVertices, kUnsignedShort);
    attributes["WEIGHTS_0"] = document_.addAccessor(tidy.weights, "VEC4", ViewUse::kVertices);
  }

  Json primitive(const Mesh& mesh, bool isSkinned) {
    Json attributes{{"POSITION", addPositions(mesh.positions)}};
    std::vector<Vec3> normals = mesh.normals;
    for (Vec3& normal : normals) normal = unitOr(normal, kY);
    if (!normals.empty()) attributes["NORMAL"] = document_.addAccessor(normals, "VEC3", ViewUse::kVertices);
    std::vector<Vec2> uvs = mesh.uvs;
    if (mesh.material >= 0 && isTextured(model_.materials[mesh.material])) uvs.resize(mesh.positions.size());
    if (!uvs.empty()) attributes["TEXCOORD_0"] = document_.addAccessor(uvs, "VEC2", ViewUse::kVertices);
    if (!mesh.colors.empty())
      attributes["COLOR_0"] = document_.addAccessor(mesh.colors, "VEC4", ViewUse::kVertices);
    if (isSkinned) addInfluences(mesh, attributes);

    Json entry{{"attributes", std::move(attributes)}, {"indices", addIndices(mesh)}};
    if (mesh.material < 0) return entry;
    const bool isInFile = model_.gltf && static_cast<std::size_t>(mesh.material) < model_.gltf->materialCount;
    const auto add = [&] { return addMaterial(model_.materials[mesh.material]); };
    entry["material"] = isInFile ? mesh.material : once(materials_, mesh.material, add);
    return entry;
  }

  Document& document_;
  const Model& model_;
  const NodeIndices& nodes_;
  StandIns* standIns_;
  MorphHolders morphHolders_;

  // From the model's indices to the document's.
  std::map<std::tuple<int, int, bool>, int> meshes_;
  std::map<int, int> skins_;
  std::map<int, int> materials_;
  std::map<int, int> textures_;
};

}  // namespace

int writeSkin(Document& document, const Skin& skin, const NodeIndices& nodes) {
  Json joints;
  for (const int joint : skin.joints) joints.push_back(nodes[joint]);
  std::vector<Mat4> matrices = skin.inverseBind;
  for (Mat4& matrix : matrices) {
    for (int column = 0; column < 4; ++column) matrix[column].w = column == 3 ? 1 : 0;
  }
  const int accessor = document.addAccessor(matrices, "MAT4");
  return document.add("skins", {{"inverseBindMatrices", accessor}, {"joints", std::move(joints)}});
}

MorphHolders writeMeshes(Document& document, const Model& model, std::size_t first, const NodeIndices& nodes,
                         StandIns* standIns) {
  MeshWriter writer(document, model, nodes, standIns);
  for (std::size_t mesh = first; mesh < model.meshes.size(); ++mesh) writer.write(model.meshes[mesh]);
  return writer.morphHolders();
}

}  // namespace gestura::impl::inline formats::gltf
