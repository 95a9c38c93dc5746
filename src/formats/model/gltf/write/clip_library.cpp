#include "formats/model/gltf/write/clip_library.hpp"

#include <fmt/core.h>

#include "body/model/motion_limits.hpp"
#include "formats/model/gltf/glb.hpp"
#include "formats/model/gltf/write/without_clips.hpp"

namespace gestura::impl::inline formats {
namespace {

gltf::StaticScene libraryScene(const Model& model, bool animationOnly, bool ownClips) {
  if (animationOnly)
    return gltf::writeModel(model, model.morphs.empty() ? gltf::Meshes::kNone : gltf::Meshes::kStandIns);
  if (ownClips || !model.gltf) return gltf::writeModel(model, gltf::Meshes::kWhole);
  Model bare = model;
  bare.gltf = std::make_shared<const GltfSource>(gltf::withoutClips(*model.gltf));
  return gltf::writeModel(bare, gltf::Meshes::kWhole);
}

JsonField restWeights(const JsonField& root, int node) {
  const JsonField holder = root["nodes"].at(node);
  return holder["weights"] ? holder["weights"] : holder["mesh"].lookUp(root["meshes"])["weights"];
}

/// Clips that an engine plays on one layer have the same.
std::string layerOf(const Json& animation) {
  const Json extras = animation.value("extras", Json::object());
  return jsonText({extras.value("additive", Json()), extras.value("mask", Json())});
}

}  // namespace

ClipFile::ClipFile(std::string_view bytes, std::string file) : file_(std::move(file)) {
  if (!gltf::isGlb(bytes)) fail({file_}, "this is no GLB file");
  const gltf::GlbChunks chunks = gltf::splitGlb(bytes, file_);
  json_ = parseJson(chunks.json, file_);
  binary_ = chunks.binary;
}

std::string_view ClipFile::viewAt(const JsonField& index) const {
  const JsonField view = index.lookUp(root()["bufferViews"]);
  const std::size_t start = view["byteOffset"].wholeOr(0);
  const std::size_t length = view["byteLength"].whole();
  if (view["buffer"].whole() != 0 || view["byteStride"] || view["extensions"] || start > binary_.size() ||
      length > binary_.size() - start)
    view.reject("does not hold keys as Gestura writes them");
  return std::string_view(binary_).substr(start, length);
}

ClipLibrary::ClipLibrary(const Model& model, bool animationOnly, bool ownClips)
    : model_(model),
      rebakesOwnClips_(ownClips && (animationOnly || !model.gltf)),
      scene_(libraryScene(model, animationOnly, ownClips)) {
  for (int node = 0; node < model.skeleton.size(); ++node) skeletonNodes_[scene_.nodes[node]] = node;
}

ClipLibrary::Channel ClipLibrary::checkedChannel(const JsonField& root, const JsonField& target) {
  const std::vector<std::string> paths{"weights", "translation", "rotation", "scale"};
  const Channel channel{target["node"].indexIn(root["nodes"]), paths[target["path"].choice(paths)]};
  const auto& [node, path] = channel;
  const JsonField ours(scene_.document.json(), model_.file);
  const JsonField theirs = root["nodes"].at(node);
  bool isSame = node < static_cast<int>(ours["nodes"].size()) &&
                theirs["name"].textOr() == ours["nodes"].at(node)["name"].textOr();
  if (isSame && path == "weights") {
    isSame =
        ours["nodes"].at(node)["mesh"] && restWeights(root, node).size() == restWeights(ours, node).size();
  } else if (isSame) {
    // Rigs of one family share their names, and differ in their bones' lengths.
    const auto found = skeletonNodes_.find(node);
    const Vec3 offset = theirs["translation"].vectorOr(Vec3(0));
    isSame = found != skeletonNodes_.end() &&
             glm::distance(offset, model_.skeleton.nodes[found->second].rest.translation) <=
                 1e-5F * (1 + glm::length(offset));
  }
  if (!isSame) target.reject("belongs to another character");
  return channel;
}

int ClipLibrary::copyAccessor(const ClipFile& file, const JsonField& index, std::map<int, int>& copies) {
  const JsonField accessors = file.root()["accessors"];
  const int source = index.indexIn(accessors);
  if (!copies.contains(source)) {
    const JsonField accessor = accessors.at(source);
    const JsonField sparse = accessor["sparse"];
    const auto copyView = [&](const JsonField& user) {
      return scene_.document.addView(file.viewAt(user["bufferView"]));
    };
    Json copy = accessor.value();
    if (sparse) {
      // Compact weights: one for each key and morph, of which those that are not zero are stored.
      if (accessor["count"].whole() / std::max<std::size_t>(model_.morphs.size(), 1) > file.size())
        accessor.reject("has more keys than the file");
      for (const char* part : {"indices", "values"})
        copy["sparse"][part]["bufferView"] = copyView(sparse[part]);
    } else {
      copy["bufferView"] = copyView(accessor);
    }
    copies[source] = scene_.document.add("accessors", std::move(copy));
    if (sparse) sparseCounts_[copies[source]] = accessor["count"].whole();
  }
  return copies[source];
}

void ClipLibrary::add(const ClipFile& file, const std::string& name, const std::string& audio) {
  const JsonField root = file.root();
  const std::vector<JsonField> clips = root["animations"].items();
  const auto clip = std::ranges::find(clips, name, [](const JsonField& one) { return one["name"].textOr(); });
  if (clip == clips.end()) root["animations"].reject(fmt::format("has no clip \"{}\"", name));

  Entry entry{{{"name", name}, {"channels", Json::array()}, {"samplers", Json::array()}}};
  for (const JsonField& channel : (*clip)["channels"].items()) {
    const Channel target = checkedChannel(root, channel["target"]);
    entry.channels.insert(target);
    entry.animation["channels"].push_back({{"sampler", channel["sampler"].indexIn((*clip)["samplers"])},
                                           {"target", {{"node", target.first}, {"path", target.second}}}});
  }
  std::map<int, int> copies;
  for (const JsonField& sampler : (*clip)["samplers"].items()) {
    Json copy = sampler.value();
    for (const char* key : {"input", "output"}) copy[key] = copyAccessor(file, sampler[key], copies);
    entry.animation["samplers"].push_back(std::move(copy));
  }
  if ((*clip)["extras"].isObject()) entry.animation["extras"] = (*clip)["extras"].value();
  if (!audio.empty()) entry.animation["extras"]["audio"] = audio;
  entries_.push_back(std::move(entry));
}

std::vector<float> ClipLibrary::restOf(const Channel& channel) {
  const auto& [node, path] = channel;
  if (path == "weights") {
    std::vector<float> weights;
    for (const JsonField& weight : restWeights({scene_.document.json(), model_.file}, node).items())
      weights.push_back(weight.numberOr(0));
    return weights;
  }
  const Transform& rest = model_.skeleton.nodes[skeletonNodes_.at(node)].rest;
  return (path == "rotation" ? gltf::toJson(gltf::toComponents(glm::normalize(rest.rotation)))
                             : gltf::toJson(path == "scale" ? rest.scale : rest.translation))
      .get<std::vector<float>>();
}

void ClipLibrary::holdAtRest(const std::set<Channel>& channels, Entry& entry) {
  gltf::Document& document = scene_.document;
  int times = -1;
  for (const Channel& channel : channels) {
    if (entry.channels.contains(channel)) continue;
    const auto& [node, path] = channel;
    if (times < 0) {
      times = document.addAccessor(std::vector{0.0F}, "SCALAR");
      document.at("accessors", times).update({{"min", {0}}, {"max", {0}}});
    }
    if (!restAccessors_.contains(channel)) {
      const char* type = path == "weights" ? "SCALAR" : path == "rotation" ? "VEC4" : "VEC3";
      restAccessors_[channel] = document.addAccessor(restOf(channel), type);
      if (path != "weights") document.at("accessors", restAccessors_[channel])["count"] = 1;
    }
    Json& samplers = entry.animation["samplers"];
    entry.animation["channels"].push_back(
        {{"sampler", samplers.size()}, {"target", {{"node", node}, {"path", path}}}});
    samplers.push_back({{"input", times}, {"output", restAccessors_[channel]}});
  }
}

void ClipLibrary::addZeros() {
  std::size_t most = 0;
  for (const auto& [accessor, count] : sparseCounts_) most = std::max(most, count);
  if (most == 0) return;
  const int zeros = scene_.document.addView(gltf::bytesOf(std::vector(most, 0.0F)));
  for (const auto& [accessor, count] : sparseCounts_)
    scene_.document.at("accessors", accessor)["bufferView"] = zeros;
}

void ClipLibrary::addOwnClips() {
  const Skeleton& skeleton = model_.skeleton;
  for (const Clip& clip : model_.clips) {
    const double fps = std::clamp(clip.frameRate, 1.0F, 120.0F);
    checkBakedLength(clip.duration, fps, skeleton, model_.file);
    const Reel reel = bakeClip(skeleton, clip, fps);
    const gltf::Animated animated{skeleton, reel, scene_.nodes};
    gltf::writeAnimation(scene_.document, {&animated, 1}, false);
  }
}

void ClipLibrary::write(const Sink& sink) {
  // Godot and Unity leave a joint where the last clip put it, so each clip keys all that any other does.
  std::map<std::string, std::set<Channel>> layers;
  for (const Entry& entry : entries_)
    layers[layerOf(entry.animation)].insert(entry.channels.begin(), entry.channels.end());
  Json animations;
  std::set<Json> names;
  for (Entry& entry : entries_) {
    for (const auto& [node, path] : entry.channels) {
      Json& animated = scene_.document.at("nodes", node);  // Which glTF forbids a matrix.
      if (animated.contains("matrix") && skeletonNodes_.contains(node))
        gltf::setTransform(animated, model_.skeleton.nodes[skeletonNodes_[node]].rest);
    }
    holdAtRest(layers[layerOf(entry.animation)], entry);
    names.insert(entry.animation["name"]);
    animations.push_back(std::move(entry.animation));
  }
  addZeros();
  if (rebakesOwnClips_) addOwnClips();
  for (Json& own : scene_.document.json()["animations"]) {
    if (!own.contains("name") || !names.contains(own["name"])) animations.push_back(std::move(own));
  }
  scene_.document.json()["animations"] = std::move(animations);
  scene_.document.write(sink);
}

}  // namespace gestura::impl::inline formats
