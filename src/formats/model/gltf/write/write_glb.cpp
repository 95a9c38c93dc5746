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

/// All of a GLB but our animation.
struct StaticScene {
  Document document;
  gltf::NodeIndices nodes;
  gltf::MorphHolders holders;
};

StaticScene writeModel(const Model& model, bool animationOnly) {
  StaticScene still{startDocument(model, animationOnly)};
  auto& [document, nodes, holders] = still;
  nodes = gltf::writeNodes(document, model.skeleton);
  const bool passesThrough = model.gltf && !animationOnly;
  const std::span<const Skin> newSkins =
      std::span(model.skins).subspan(passesThrough ? model.gltf->skinCount : 0);
  gltf::joinSkinRoots(document, model.skeleton, newSkins);
  if (passesThrough) holders = sourceHolders(model, nodes);
  if (animationOnly) {
    // Importers need the skins to tell joints from other nodes.
    for (const Skin& skin : newSkins) gltf::writeSkin(document, skin, nodes);
  } else if (!model.gltf ||
             !model.gltf->hasDracoMeshes) {  // A figure added for want of those would overlap them.
    std::ranges::copy(gltf::writeMeshes(document, model, model.gltf ? model.gltf->meshCount : 0, nodes),
                      std::back_inserter(holders));
  }
  return still;
}

}  // namespace

void writeGlb(const Sink& sink, const Model& model, const Reel& motion, const GlbOptions& options,
              const FaceMotion& face) {
  auto [document, nodes, holders] = writeModel(model, options.animationOnly);
  const gltf::Animated actor{
      model.skeleton, motion, nodes,  model.skins.empty() ? 0 : model.skins[0].joints[0],
      &model,         face,   holders};
  gltf::makeFirst(document, gltf::writeAnimation(document, {&actor, 1}, options.compact));
  document.write(sink);
}

std::string restingGlbBytes(const Model& model) {
  return bytesFrom([&](const Sink& sink) { writeModel(model, false).document.write(sink); });
}

int glbNodeIndex(const Model& model, int node) {
  const std::vector<Node>& nodes = model.skeleton.nodes;
  if (!model.gltf) return node;
  if (nodes[node].source != kNoNode) return nodes[node].source;
  const auto addedBefore = std::ranges::count(std::span(nodes).first(node), kNoNode, &Node::source);
  return static_cast<int>(std::ssize(model.gltf->json.at("nodes")) + addedBefore);
}

}  // namespace gestura::impl::inline formats
