#include "formats/model/gltf/write/stand_ins.hpp"

#include "formats/json_field.hpp"

namespace gestura::impl::inline formats::gltf {
namespace {

/// Importers differ in where they look for the names of morphs, so they stay where they were.
void copyTargetNames(const JsonField& from, Json& to) {
  const JsonField extras = from["extras"];
  if (extras.isObject() && extras["targetNames"].isList())
    to["extras"]["targetNames"] = extras["targetNames"].value();
}

}  // namespace

int StandIns::addCorners(Vec3 extent) {
  const int accessor =
      document_.addAccessor(std::vector{Vec3(0), extent * kX, extent * kY}, "VEC3", ViewUse::kVertices);
  document_.at("accessors", accessor).update({{"min", toJson(Vec3(0))}, {"max", toJson(extent)}});
  return accessor;
}

Json StandIns::primitive(std::size_t targetCount, bool isSkinned) {
  constexpr float kSpeck = 1.0F / 8192;  // Too small to see, and large enough that no importer welds it away.
  if (corners_ < 0) corners_ = addCorners({kSpeck, kSpeck, 0});
  Json entry{{"attributes", {{"POSITION", corners_}}}};
  if (isSkinned && joints_ < 0) {
    joints_ = document_.addAccessor(std::vector<std::array<std::uint16_t, 4>>(3), "VEC4", ViewUse::kVertices,
                                    kUnsignedShort);
    weights_ = document_.addAccessor(std::vector(3, Vec4(1, 0, 0, 0)), "VEC4", ViewUse::kVertices);
  }
  if (isSkinned) entry["attributes"].update({{"JOINTS_0", joints_}, {"WEIGHTS_0", weights_}});
  if (targetCount > 0 && offsets_ < 0) offsets_ = addCorners(Vec3(0));
  for (std::size_t target = 0; target < targetCount; ++target)
    entry["targets"].push_back({{"POSITION", offsets_}});
  return entry;
}

void StandIns::addSourceMeshes(const Model& model) {
  const JsonField root(model.gltf->json, model.file);
  // Those that no node of the scene shows were never checked, and only keep their places.
  std::vector<Json> meshes(root["meshes"].size());
  const bool skinsKeepIndices = root["skins"].size() == model.gltf->skinCount;
  for (int node = 0; node < model.skeleton.size(); ++node) {
    const int index = model.skeleton.nodes[node].source;
    if (index == kNoNode || !root["nodes"].at(index)["mesh"]) continue;
    const JsonField holder = root["nodes"].at(index);
    const int mesh = holder["mesh"].indexIn(root["meshes"]);
    const bool isSkinned = holder["skin"] && skinsKeepIndices;
    document_.at("nodes", index)["mesh"] = mesh;
    if (isSkinned) document_.at("nodes", index)["skin"] = holder["skin"].whole();

    Json rest;
    for (const Morph& morph : model.morphs) {
      if (morph.node == node) rest.push_back(morph.rest);
    }
    if (holder["weights"] && !rest.empty()) document_.at("nodes", index)["weights"] = rest;
    Json& entry = meshes[mesh];
    if (!entry.is_null()) continue;
    const JsonField source = root["meshes"].at(mesh);
    if (source["name"]) entry["name"] = source["name"].text();
    if (!rest.empty()) entry["weights"] = rest;
    copyTargetNames(source, entry);
    for (const JsonField& part : source["primitives"].items()) {
      entry["primitives"].push_back(primitive(rest.size(), isSkinned));
      copyTargetNames(part, entry["primitives"].back());
    }
  }
  for (Json& entry : meshes) {
    if (!entry.contains("primitives")) entry["primitives"].push_back(primitive(0, false));
    entry["extras"][kStandInKey] = true;
    document_.add("meshes", std::move(entry));
  }
}

}  // namespace gestura::impl::inline formats::gltf
