#include "formats/model/gltf/write/document.hpp"

#include "formats/model/gltf/glb.hpp"

namespace gestura::impl::inline formats::gltf {
namespace {

/// Where one of the source's buffers went.
struct Move {
  int buffer;
  std::size_t offset;
};

void follow(Json& range, std::span<const Move> moves) {
  const Move move = moves[range.at("buffer").get<std::size_t>()];
  range["buffer"] = move.buffer;
  if (move.offset == 0) return;
  const Json stored = range.value("byteOffset", Json());
  range["byteOffset"] = move.offset + (stored.is_null() ? 0 : stored.get<std::size_t>());
}

}  // namespace

Document::Document() : json_{{"asset", {{"version", "2.0"}, {"generator", "Gestura"}}}} {
  add("buffers", Json::object());
}

Document::Document(const GltfSource& source) : json_(source.json) {
  json_["buffers"] = Json::array({Json::object()});
  std::vector<Move> moves;
  for (std::size_t i = 0; i < source.buffers.size(); ++i) {
    const bool isPlaceholder = source.buffers[i].empty();
    moves.push_back(isPlaceholder ? Move{add("buffers", source.json.at("buffers").at(i)), 0}
                                  : Move{0, appendBytes(source.buffers[i])});
  }
  for (Json& view : json_["bufferViews"]) {
    follow(view, moves);
    for (const char* name : kMeshoptExtensions) {
      const bool isCompressed = view.contains("extensions") && view["extensions"].contains(name);
      if (isCompressed && view["extensions"][name].is_object()) follow(view["extensions"][name], moves);
    }
  }
}

int Document::add(const char* list, Json item) {
  Json& items = json_[list];
  items.push_back(std::move(item));
  return static_cast<int>(items.size()) - 1;
}

std::size_t Document::appendBytes(std::string_view bytes) {
  const std::size_t offset = (binary_.size() + 3) / 4 * 4;
  binary_.resize(offset);
  binary_ += bytes;
  return offset;
}

int Document::addView(std::string_view bytes, ViewUse use) {
  Json view{{"buffer", 0}, {"byteOffset", appendBytes(bytes)}, {"byteLength", bytes.size()}};
  if (use != ViewUse::kData) view["target"] = static_cast<int>(use);
  return add("bufferViews", std::move(view));
}

int Document::addView(Tape tape) {
  const int view = add("bufferViews", {{"buffer", 0}, {"byteLength", tape.size()}});
  tapes_.emplace_back(view, std::move(tape));
  return view;
}

int Document::addAccessor(int view, std::size_t count, const char* type, ComponentType component) {
  return add("accessors",
             {{"bufferView", view}, {"componentType", component}, {"count", count}, {"type", type}});
}

Json& Document::scene() {
  if (json_["scenes"].empty()) json_["scene"] = add("scenes", Json::object());
  if (json_["scene"].is_null()) json_["scene"] = 0;
  return at("scenes", json_["scene"].get<int>());
}

void Document::write(const Sink& sink) {
  const auto padding = [](std::uint64_t size) { return std::string_view("\0\0\0", -size % 4); };
  std::uint64_t size = binary_.size();
  for (const auto& [view, tape] : tapes_) {
    size += padding(size).size();
    at("bufferViews", view)["byteOffset"] = size;
    size += tape.size();
  }
  at("buffers", 0)["byteLength"] = size;
  sink(glbOpening(jsonText(json_), size));
  sink(binary_);
  sink(padding(binary_.size()));
  for (const auto& [view, tape] : tapes_) {
    tape.play(sink);
    sink(padding(tape.size()));
  }
}

Json toJson(Vec3 vector) { return {vector.x, vector.y, vector.z}; }
Json toJson(Vec4 vector) { return {vector.x, vector.y, vector.z, vector.w}; }

void setTransform(Json& node, const Transform& transform) {
  node.erase("matrix");
  if (transform.translation != Vec3(0)) node["translation"] = toJson(transform.translation);
  if (transform.rotation != kNoRotation) {
    node["rotation"] = toJson(glm::clamp(toComponents(glm::normalize(transform.rotation)), -1.0F, 1.0F));
  }
  if (transform.scale != Vec3(1)) node["scale"] = toJson(transform.scale);
}

}  // namespace gestura::impl::inline formats::gltf
