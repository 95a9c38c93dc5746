#include "formats/model/gltf/write/without_clips.hpp"

#include <algorithm>
#include <map>

namespace gestura::impl::inline formats::gltf {
namespace {

/// Places in a document that hold an index or a range.
using JsonPlaces = std::vector<Json*>;

/// Adds the member `key` of every object within `value`. Extensions refer to things by the same keys as glTF
/// itself does.
void findMembers(Json& value, std::string_view key, JsonPlaces& found) {
  if (!value.is_structured()) return;
  for (auto item = value.begin(); item != value.end(); ++item) {
    if (value.is_object() && item.key() == key) {
      found.push_back(&*item);
    } else if (!value.is_object() || item.key() != "extras") {
      findMembers(*item, key, found);
    }
  }
}

void addNumbers(Json& value, JsonPlaces& found) {
  if (value.is_number()) found.push_back(&value);
  if (!value.is_structured()) return;
  for (Json& item : value) addNumbers(item, found);
}

/// The numbers in and under the members with any of those keys.
JsonPlaces indicesIn(Json& value, std::initializer_list<std::string_view> keys) {
  JsonPlaces members;
  for (const std::string_view key : keys) findMembers(value, key, members);
  JsonPlaces numbers;
  for (Json* member : members) addNumbers(*member, numbers);
  return numbers;
}

JsonPlaces accessorIndices(Json& json) {
  // A sparse accessor's indices are no accessor, and Draco numbers its attributes itself.
  JsonPlaces draco;
  JsonPlaces found;
  for (const char* list : {"meshes", "skins", "nodes", "extensions"}) {
    if (!json.contains(list)) continue;
    findMembers(json[list], "KHR_draco_mesh_compression", draco);
    std::ranges::copy(indicesIn(json[list], {"attributes", "indices", "targets", "inverseBindMatrices"}),
                      std::back_inserter(found));
  }
  JsonPlaces others;
  for (Json* extension : draco) addNumbers(*extension, others);
  std::ranges::sort(others);
  std::erase_if(found, [&](Json* index) { return std::ranges::binary_search(others, index); });
  return found;
}

/// Takes out of `list` the items that `former` referred to and `current` do not, and renumbers `current`.
/// Gives those items. One that nothing known refers to is left, since an unknown extension may.
Json dropUnused(Json& list, const JsonPlaces& former, const JsonPlaces& current) {
  const auto isValid = [count = list.size()](const Json* index) { return *index >= 0 && *index < count; };
  std::vector<bool> isDropped(list.size());
  for (const JsonPlaces* places : {&former, &current}) {
    for (const Json* index : *places) {
      if (isValid(index)) isDropped[index->get<std::size_t>()] = places == &former;
    }
  }
  std::vector<std::size_t> renumbered;
  renumbered.reserve(isDropped.size());
  std::size_t next = 0;
  for (const bool dropped : isDropped) renumbered.push_back(dropped ? 0 : next++);
  for (Json* index : current) {
    if (isValid(index)) *index = renumbered[index->get<std::size_t>()];
  }
  Json kept = Json::array();
  Json dropped = Json::array();
  for (std::size_t i = 0; i < list.size(); ++i) (isDropped[i] ? dropped : kept).push_back(std::move(list[i]));
  list = std::move(kept);
  return dropped;
}

std::size_t sizeIn(const Json& range, const char* key) {
  return range.contains(key) && range[key].is_number() ? range[key].get<std::size_t>() : 0;
}

/// Closes the gaps between the `ranges` of one buffer. Each keeps its alignment.
std::string closeGaps(const std::string& bytes, JsonPlaces ranges) {
  std::ranges::sort(ranges, {}, [](const Json* range) { return sizeIn(*range, "byteOffset"); });
  std::string kept;
  std::size_t taken = 0;  // How far into `bytes` that reaches.
  for (Json* range : ranges) {
    const std::size_t start = std::min(sizeIn(*range, "byteOffset"), bytes.size());
    const std::size_t end = start + std::min(sizeIn(*range, "byteLength"), bytes.size() - start);
    if (start > taken) taken += (start - taken) / 4 * 4;
    (*range)["byteOffset"] = start - (taken - kept.size());
    if (end > taken) kept.append(bytes, taken, end - taken);
    taken = std::max(taken, end);
  }
  kept.resize(std::max<std::size_t>(kept.size(), 1));  // An empty buffer would be taken for meshopt's.
  return kept;
}

}  // namespace

GltfSource withoutClips(const GltfSource& source) {
  GltfSource bare = source;
  Json& json = bare.json;
  if (!json.contains("animations")) return bare;
  Json clips = std::move(json["animations"]);
  json.erase("animations");
  if (!json.value("accessors", Json()).is_array() || !json.value("bufferViews", Json()).is_array())
    return bare;

  Json keys = dropUnused(json["accessors"], indicesIn(clips, {"input", "output"}), accessorIndices(json));
  dropUnused(json["bufferViews"], indicesIn(keys, {"bufferView"}), indicesIn(json, {"bufferView"}));
  JsonPlaces ranges;
  for (Json& view : json["bufferViews"]) ranges.push_back(&view);
  for (const char* name : kMeshoptExtensions) findMembers(json["bufferViews"], name, ranges);
  std::map<std::size_t, JsonPlaces> byBuffer;
  for (Json* range : ranges) {
    if (range->is_object()) byBuffer[sizeIn(*range, "buffer")].push_back(range);
  }
  for (std::size_t buffer = 0; buffer < bare.buffers.size(); ++buffer) {
    if (!bare.buffers[buffer].empty())
      bare.buffers[buffer] = closeGaps(bare.buffers[buffer], byBuffer[buffer]);
  }
  return bare;
}

}  // namespace gestura::impl::inline formats::gltf
