#include "formats/model/join_glbs.hpp"

#include <fmt/core.h>

#include <set>

#include "core/diagnostics.hpp"
#include "formats/model/gltf/glb.hpp"
#include "formats/model/gltf/write/document.hpp"

namespace gestura::impl::inline formats {
namespace {

/// Null if there is no such member, which `operator[]` would add.
Json* memberOf(Json& object, const char* key) {
  const auto found = object.find(key);
  return found == object.end() || found->is_null() ? nullptr : &*found;
}

/// Calls `visit` with the items of a list, or the values of an object.
void forEachIn(Json& object, const char* key, const auto& visit) {
  if (Json* items = memberOf(object, key)) {
    for (Json& item : *items) visit(item);
  }
}

/// The others may hold indices that we cannot follow.
void keepExtension(Json& object, const char* name) {
  Json* extensions = memberOf(object, "extensions");
  Json* kept = extensions == nullptr ? nullptr : memberOf(*extensions, name);
  if (kept == nullptr) {
    object.erase("extensions");
  } else {
    *extensions = Json{{name, *kept}};
  }
}

/// The file that the parts go into.
class JoinedFile {
 public:
  JoinedFile() : json_{{"asset", {{"version", "2.0"}, {"generator", "Gestura"}}}, {"scene", 0}} {}

  Json& json() { return json_; }

  /// Its name is made unique in the list.
  std::size_t add(const char* list, Json item) {
    if (Json* name = memberOf(item, "name"); name != nullptr && name->is_string()) {
      const std::string wanted = *name;
      int& copies = copies_[list + wanted];
      while (!names_[list].insert(name->get<std::string>()).second)
        *name = fmt::format("{}_{}", wanted, ++copies + 1);
    }
    json_[list].push_back(std::move(item));
    return json_[list].size() - 1;
  }

  /// Adds it unless an equal one is there.
  std::size_t share(const char* list, Json item) {
    const auto [entry, isNew] = shared_.try_emplace(list + jsonText(item));
    if (isNew) entry->second = add(list, std::move(item));
    return entry->second;
  }

  /// The offset of the bytes. Only views with the same index share them: two views of one part must stay
  /// two, as a view that several attributes read needs a stride.
  std::size_t store(std::size_t view, std::string_view bytes) {
    const auto [entry, isNew] = stored_.try_emplace({view, bytes}, aligned(binary_.size()));
    if (isNew) binary_.append(entry->second - binary_.size(), '\0').append(bytes);
    return entry->second;
  }

  /// Where the compressed data at `offset` decodes to, in a second buffer that has no bytes in the file.
  std::size_t reserve(std::size_t offset, std::size_t length, const char* extension) {
    const auto [entry, isNew] = reserved_.try_emplace(offset, aligned(placeholderLength_));
    placeholderLength_ = std::max(placeholderLength_, entry->second + length);
    placeholderExtensions_[extension]["fallback"] = true;
    return entry->second;
  }

  /// Adds a part's extensionsUsed or extensionsRequired.
  void declare(const char* list, const Json& part) {
    for (const Json& name : part.value(list, Json::array())) declared_[list].insert(name.get<std::string>());
  }

  std::string finish() {
    json_["buffers"].push_back({{"byteLength", binary_.size()}});
    if (placeholderLength_ > 0)
      json_["buffers"].push_back(
          {{"byteLength", placeholderLength_}, {"extensions", placeholderExtensions_}});
    std::set<std::string> inUse{"KHR_mesh_quantization"};  // It is only ever declared.
    gatherExtensions(json_, inUse);
    for (const auto& [list, names] : declared_) {
      for (const std::string& name : names) {
        if (inUse.contains(name)) json_[list].push_back(name);
      }
    }
    return gltf::joinGlb({jsonText(json_), binary_});
  }

 private:
  static std::size_t aligned(std::size_t offset) { return (offset + 3) / 4 * 4; }

  static void gatherExtensions(const Json& value, std::set<std::string>& names) {
    if (!value.is_structured()) return;
    if (const auto found = value.find("extensions"); found != value.end()) {
      for (const auto& entry : found->items()) names.insert(entry.key());
    }
    for (const Json& inner : value) gatherExtensions(inner, names);
  }

  Json json_;
  std::string binary_;
  std::size_t placeholderLength_ = 0;
  Json placeholderExtensions_;
  std::map<std::string, std::set<std::string>> names_, declared_;
  std::map<std::string, int> copies_;
  std::map<std::string, std::size_t> shared_;
  std::map<std::pair<std::size_t, std::string_view>, std::size_t> stored_;
  std::map<std::size_t, std::size_t> reserved_;
};

/// Copies a part's nodes and first animation, and only what they refer to.
class PartCopier {
 public:
  PartCopier(JoinedFile& file, const GlbPart& part) : file_(file), part_(part) {
    const gltf::GlbChunks chunks = gltf::splitGlb(part.bytes, part.name);
    json_ = parseJson(chunks.json, part.name);
    binary_ = chunks.binary;
  }

  void copy(Json& scene, Json& clip) {
    Json place{{"name", part_.name}};
    gltf::setTransform(place, part_.placement);
    const std::size_t holder = file_.add("nodes", std::move(place));
    firstNode_ = holder + 1;
    scene["nodes"].push_back(holder);
    for (std::size_t node = 0; node < json_.at("nodes").size(); ++node) copyNode(node);
    for (Json root : json_.at("scenes").at(json_.value("scene", std::size_t{0})).at("nodes")) {
      followNode(root);
      // Its joints place a skinned mesh, and glTF advises against giving it a parent.
      const Json& node = file_.json()["nodes"][root.get<std::size_t>()];
      const bool staysRoot = node.contains("skin") && !node.contains("children");
      (staysRoot ? scene["nodes"] : file_.json()["nodes"][holder]["children"]).push_back(root);
    }
    copyAnimation(json_.at("animations").at(0), clip);
    for (const char* list : {"extensionsUsed", "extensionsRequired"}) file_.declare(list, json_);
    copyCredit();
  }

 private:
  using Mend = void (PartCopier::*)(Json& item, std::size_t index);

  /// Turns an index of the part's `list` into one of the file's.
  void follow(Json* reference, const char* list, Mend mend = nullptr) {
    if (reference == nullptr) return;
    const auto index = reference->get<std::size_t>();
    const auto [entry, isNew] = copied_.try_emplace({list, index});
    if (isNew) {
      Json item = json_.at(list).at(index);
      if (mend != nullptr) (this->*mend)(item, index);
      entry->second = file_.share(list, std::move(item));
    }
    *reference = entry->second;
  }

  void followNode(Json& reference) const {
    if (reference.get<std::size_t>() >= json_.at("nodes").size()) refuse("it refers to a node that it lacks");
    reference = firstNode_ + reference.get<std::size_t>();
  }
  void followAccessor(Json* reference) { follow(reference, "accessors", &PartCopier::mendAccessor); }
  void followView(Json& owner) {
    follow(memberOf(owner, "bufferView"), "bufferViews", &PartCopier::mendView);
  }
  void followAttributes(Json& attributes) {
    for (Json& accessor : attributes) followAccessor(&accessor);
  }

  void copyNode(std::size_t index) {
    Json node = json_["nodes"][index].is_object() ? json_["nodes"][index] : Json::object();
    const Json* name = memberOf(node, "name");
    const std::string own = name != nullptr && name->is_string() ? name->get<std::string>() : "";
    node["name"] = part_.name + "/" + (own.empty() ? fmt::format("node_{}", index) : own);
    node.erase("camera");
    keepExtension(node, "EXT_mesh_gpu_instancing");
    forEachIn(node, "extensions", [&](Json& instancing) { followAttributes(instancing.at("attributes")); });
    forEachIn(node, "children", [&](Json& child) { followNode(child); });
    follow(memberOf(node, "mesh"), "meshes", &PartCopier::mendMesh);
    follow(memberOf(node, "skin"), "skins", &PartCopier::mendSkin);
    file_.add("nodes", std::move(node));
  }

  void mendSkin(Json& skin, std::size_t /*index*/) {
    skin["name"] = part_.name;
    forEachIn(skin, "joints", [&](Json& joint) { followNode(joint); });
    if (Json* root = memberOf(skin, "skeleton")) followNode(*root);
    followAccessor(memberOf(skin, "inverseBindMatrices"));
  }

  void mendMesh(Json& mesh, std::size_t /*index*/) {
    mesh.erase("extensions");
    forEachIn(mesh, "primitives", [&](Json& primitive) {
      followAttributes(primitive.at("attributes"));
      forEachIn(primitive, "targets", [&](Json& target) { followAttributes(target); });
      followAccessor(memberOf(primitive, "indices"));
      follow(memberOf(primitive, "material"), "materials", &PartCopier::mendMaterial);
      keepExtension(primitive, "KHR_draco_mesh_compression");
      forEachIn(primitive, "extensions", [&](Json& draco) { followView(draco); });
    });
  }

  void mendMaterial(Json& material, std::size_t /*index*/) {
    followTextures(material);
    for (const auto& [name, color] : part_.colors) {
      if (material.value("name", Json()) == name)
        material["pbrMetallicRoughness"]["baseColorFactor"] = gltf::toJson(color);
    }
  }

  /// glTF and its extensions all name such a member "...Texture".
  void followTextures(Json& object) {
    for (const auto& entry : object.items()) {
      if (!entry.value().is_object() || entry.key() == "extras") continue;
      if (entry.key().ends_with("Texture")) {
        follow(memberOf(entry.value(), "index"), "textures", &PartCopier::mendTexture);
      } else {
        followTextures(entry.value());
      }
    }
  }

  void mendTexture(Json& texture, std::size_t /*index*/) {
    const auto followImage = [&](Json& owner) {
      follow(memberOf(owner, "source"), "images", &PartCopier::mendImage);
    };
    follow(memberOf(texture, "sampler"), "samplers");
    followImage(texture);
    forEachIn(texture, "extensions", followImage);
  }

  void mendImage(Json& image, std::size_t /*index*/) { followView(image); }

  void mendAccessor(Json& accessor, std::size_t index) {
    const bool hasData = accessor.contains("bufferView") || accessor.contains("sparse");
    // Draco's have none, and two that look alike may stand for different data.
    if (!hasData) accessor["name"] = fmt::format("accessor_{}", index);
    followView(accessor);
    if (Json* sparse = memberOf(accessor, "sparse")) {
      followView(sparse->at("indices"));
      followView(sparse->at("values"));
    }
  }

  void mendView(Json& view, std::size_t index) {
    if (view.at("buffer") == 0) moveRange(view, index);
    Json* extensions = memberOf(view, "extensions");
    for (const char* name : gltf::kMeshoptExtensions) {
      Json* packed = extensions == nullptr ? nullptr : memberOf(*extensions, name);
      if (packed == nullptr) continue;
      moveRange(*packed, index);
      if (view["buffer"] == 0) continue;
      view["buffer"] = 1;
      view["byteOffset"] = file_.reserve((*packed)["byteOffset"], view.at("byteLength"), name);
    }
  }

  void moveRange(Json& range, std::size_t view) {
    const Json* start = memberOf(range, "byteOffset");
    const std::size_t offset = start == nullptr ? 0 : start->get<std::size_t>();
    const auto length = range.at("byteLength").get<std::size_t>();
    if (offset > binary_.size() || length > binary_.size() - offset) refuse("a view runs past its buffer");
    range["byteOffset"] = file_.store(view, binary_.substr(offset, length));
  }

  void copyAnimation(Json& animation, Json& clip) {
    const std::size_t firstSampler = clip["samplers"].size();
    for (Json& sampler : animation.at("samplers")) {
      followAccessor(&sampler.at("input"));
      followAccessor(&sampler.at("output"));
      clip["samplers"].push_back(sampler);
    }
    for (Json& channel : animation.at("channels")) {
      channel["sampler"] = firstSampler + channel.at("sampler").get<std::size_t>();
      followNode(channel.at("target").at("node"));
      clip["channels"].push_back(channel);
    }
    const Json* extras = memberOf(animation, "extras");
    if (extras == nullptr) return;
    if (extras->contains("audioStart")) clip["extras"]["audioStart"] = 0;  // The mix is as long as the clip.
    clip["extras"]["characters"][part_.name] = *extras;
  }

  void copyCredit() {
    const Json* credit = memberOf(json_.at("asset"), "copyright");
    if (credit == nullptr || !credit->is_string()) return;
    Json& asset = file_.json()["asset"];
    const std::string others = asset.value("copyright", "");
    asset["copyright"] =
        fmt::format("{}{}{}: {}", others, others.empty() ? "" : "; ", part_.name, credit->get<std::string>());
  }

  [[noreturn]] void refuse(std::string_view reason) const {
    fail({}, fmt::format("the rig of {} cannot join the others in one file: {}", part_.name, reason));
  }

  JoinedFile& file_;
  const GlbPart& part_;
  Json json_;
  std::string_view binary_;
  std::size_t firstNode_ = 0;
  std::map<std::pair<std::string_view, std::size_t>, std::size_t> copied_;
};

}  // namespace

std::string joinedGlbBytes(std::span<const GlbPart> parts, const std::string& clip) {
  JoinedFile file;
  Json scene{{"name", clip}};
  Json animation{{"name", clip}};
  for (const GlbPart& part : parts) {
    try {
      PartCopier(file, part).copy(scene, animation);
    } catch (const Json::exception& error) {  // In what a rig's file has, and its reader had no use for.
      fail({}, fmt::format("the rig of {} is not valid glTF: {}", part.name, error.what()));
    }
  }
  file.add("scenes", std::move(scene));
  file.add("animations", std::move(animation));
  return file.finish();
}

}  // namespace gestura::impl::inline formats
