#include <utility>

#include "formats/json_field.hpp"
#include "formats/model/gltf/write/stand_ins.hpp"
#include "formats/model/gltf/write/writing.hpp"
#include "formats/model/write_motion.hpp"

namespace gestura::impl::inline formats {
namespace {

using gltf::Document;

/// The file's nodes, at the same indices, without anything that they hold.
Document bareNodes(const GltfSource& source) {
  Document document;
  if (const Json copyright = source.json.at("asset").value("copyright", Json()); copyright.is_string()) {
    document.json()["asset"]["copyright"] = copyright;
  }
  for (Json node : source.json.at("nodes")) {
    if (!node.is_object()) node = Json::object();
    for (const char* key : {"mesh", "skin", "camera", "weights", "extensions"}) node.erase(key);
    document.add("nodes", std::move(node));
  }
  return document;
}

/// An image that could not be read keeps its URI.
void embedImages(Document& document, const Model& model) {
  const int count =
      static_cast<int>(std::min(model.images.size(), document.json().value("images", Json()).size()));
  for (int index = 0; index < count; ++index) {
    const Image& image = model.images[index];
    if (image.bytes.empty() || !document.at("images", index).contains("uri")) continue;
    const int view = document.addView(image.bytes);
    Json& entry = document.at("images", index);
    entry.erase("uri");
    entry.update({{"bufferView", view}, {"mimeType", image.mimeType}});
  }
}

Document startDocument(const Model& model, bool animationOnly) {
  if (!model.gltf) return {};
  if (animationOnly) return bareNodes(*model.gltf);
  Document document(*model.gltf);
  embedImages(document, model);
  return document;
}

/// Those that came with a glTF file.
gltf::MorphHolders sourceHolders(const Model& model, const gltf::NodeIndices& nodes) {
  gltf::MorphHolders holders;
  for (int index = 0; index < static_cast<int>(model.morphs.size()); ++index) {
    const Morph& morph = model.morphs[index];
    if (morph.node == kNoNode) continue;
    if (morph.target == 0) holders.push_back({nodes[morph.node], index});
    ++holders.back().morphCount;
  }
  return holders;
}

/// Godot 3 refuses a whole file that animates a mesh without them.
void addRestWeights(Document& document, const gltf::MorphHolders& holders) {
  for (const gltf::MorphHolder& holder : holders) {
    Json& mesh = document.at("meshes", document.at("nodes", holder.node)["mesh"].get<int>());
    if (!mesh.contains("weights")) mesh["weights"] = std::vector(holder.morphCount, 0);
  }
}

/// Importers need the skins to tell joints from other nodes, and name a skeleton after its skin.
void writeBareSkins(Document& document, const Model& model, const gltf::NodeIndices& nodes) {
  for (const Skin& skin : model.skins) gltf::writeSkin(document, skin, nodes);
  if (!model.gltf) return;
  const JsonField skins = JsonField(model.gltf->json, model.file)["skins"];
  for (int skin = 0; skins.size() == model.gltf->skinCount && std::cmp_less(skin, skins.size()); ++skin) {
    if (skins.at(skin)["name"].isText()) document.at("skins", skin)["name"] = skins.at(skin)["name"].text();
  }
}

bool movesMorphs(const Model& model, const FaceMotion& face) {
  if (face.curves != nullptr) return !face.curves->morphs.empty();
  return !model.morphs.empty() && face.frames != nullptr && face.frames->hasFace();
}

}  // namespace

gltf::StaticScene gltf::writeModel(const Model& model, Meshes meshes) {
  const bool isWhole = meshes == Meshes::kWhole;
  StaticScene still{startDocument(model, !isWhole)};
  auto& [document, nodes, holders] = still;
  nodes = writeNodes(document, model.skeleton);
  const std::size_t ownSkins = model.gltf ? model.gltf->skinCount : 0;
  joinSkinRoots(document, model.skeleton, std::span(model.skins).subspan(ownSkins));
  if (!isWhole) writeBareSkins(document, model, nodes);

  StandIns standIns(document);
  if (model.gltf && meshes != Meshes::kNone) {
    if (!isWhole) standIns.addSourceMeshes(model);
    holders = sourceHolders(model, nodes);
    addRestWeights(document, holders);
  }
  // A figure added for want of Draco meshes would overlap them.
  if (meshes != Meshes::kNone && !(model.gltf && model.gltf->hasDracoMeshes)) {
    std::ranges::copy(writeMeshes(document, model, model.gltf ? model.gltf->meshCount : 0, nodes,
                                  isWhole ? nullptr : &standIns),
                      std::back_inserter(holders));
  }
  if (!isWhole && document.scene()["nodes"].size() > 1)
    joinSkinRoots(document, model.skeleton, std::span(model.skins).first(ownSkins));
  return still;
}

void writeGlb(const Sink& sink, const Model& model, const Reel& motion, const GlbOptions& options,
              const FaceMotion& face) {
  using enum gltf::Meshes;
  auto [document, nodes, holders] = gltf::writeModel(model, !options.animationOnly     ? kWhole
                                                            : movesMorphs(model, face) ? kStandIns
                                                                                       : kNone);
  const gltf::Animated actor{
      model.skeleton, motion, nodes,  model.skins.empty() ? 0 : model.skins[0].joints[0],
      &model,         face,   holders};
  const int animation = gltf::writeAnimation(document, {&actor, 1}, options.compact);
  if (options.extras != nullptr) document.at("animations", animation)["extras"] = *options.extras;
  gltf::makeFirst(document, animation);
  document.write(sink);
}

std::string restingGlbBytes(const Model& model) {
  return bytesFrom(
      [&](const Sink& sink) { gltf::writeModel(model, gltf::Meshes::kWhole).document.write(sink); });
}

int glbNodeIndex(const Model& model, int node) {
  const std::vector<Node>& nodes = model.skeleton.nodes;
  if (!model.gltf) return node;
  if (nodes[node].source != kNoNode) return nodes[node].source;
  const auto addedBefore = std::ranges::count(std::span(nodes).first(node), kNoNode, &Node::source);
  return static_cast<int>(std::ssize(model.gltf->json.at("nodes")) + addedBefore);
}

}  // namespace gestura::impl::inline formats
