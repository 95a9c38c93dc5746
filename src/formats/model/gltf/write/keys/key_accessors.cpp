#include "formats/model/gltf/write/keys/key_accessors.hpp"

#include <cstring>

namespace gestura::impl::inline formats::gltf {
namespace {

template <typename Value>
void forEachOn(const Tape& tape, const auto& take) {
  tape.play([&](std::string_view bytes) {
    for (std::size_t at = 0; at < bytes.size(); at += sizeof(Value)) {
      Value value;
      std::memcpy(&value, &bytes[at], sizeof value);
      take(value);
    }
  });
}

std::size_t elementCount(const KeyTrack& track) {
  return static_cast<std::size_t>(track.values.size() / sizeof(float) / track.width());
}

}  // namespace

int addValues(Document& document, KeyTrack track) {
  const std::size_t width = track.width(), count = elementCount(track);
  const char* type = width == 1 ? "SCALAR" : width == 3 ? "VEC3" : "VEC4";
  if (!track.isShort)
    return document.addAccessor(document.addView(std::move(track.values)), count, type, kFloat);
  Tape shorts(document.spool());
  forEachOn<Vec4>(track.values, [&](Vec4 rotation) { shorts.add(toShorts(rotation)); });
  const int accessor = document.addAccessor(document.addView(std::move(shorts)), count, type, kShort);
  document.at("accessors", accessor)["normalized"] = true;
  return accessor;
}

int addSparseWeights(Document& document, KeyTrack track) {
  const std::size_t count = elementCount(track);
  const bool isWide = count > 0xFFFF;
  Tape indices(document.spool()), values(document.spool());
  std::uint32_t index = 0;
  forEachOn<float>(track.values, [&](float weight) {
    if (weight != 0) {
      isWide ? indices.add(index) : indices.add(static_cast<std::uint16_t>(index));
      values.add(weight);
    }
    ++index;
  });
  if (values.size() == 0 || indices.size() + values.size() >= track.values.size())
    return addValues(document, std::move(track));
  Json sparse{{"count", values.size() / sizeof(float)}};
  sparse["indices"] = {{"bufferView", document.addView(std::move(indices))},
                       {"componentType", isWide ? kUnsignedInt : kUnsignedShort}};
  sparse["values"] = {{"bufferView", document.addView(std::move(values))}};
  return document.add("accessors",
                      {{"componentType", kFloat}, {"count", count}, {"type", "SCALAR"}, {"sparse", sparse}});
}

}  // namespace gestura::impl::inline formats::gltf
