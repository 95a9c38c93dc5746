#pragma once

#include "formats/json.hpp"
#include "formats/model/model_test.hpp"

namespace gestura::impl {

/// Builds a .gltf file whose buffer is the neighbouring "my data.bin".
class GltfTest : public ModelTest {
 protected:
  /// Merges `text`, a JSON object, into the document.
  void set(std::string_view text) { json.merge_patch(Json::parse(text)); }

  template <typename Number>
  int addView(const std::vector<Number>& numbers) {
    const std::size_t size = numbers.size() * sizeof(Number);
    json["bufferViews"].push_back({{"buffer", 0}, {"byteOffset", binary.size()}, {"byteLength", size}});
    binary.append(reinterpret_cast<const char*>(numbers.data()), size).append((4 - size % 4) % 4, '\0');
    return static_cast<int>(json["bufferViews"].size()) - 1;
  }

  /// Adds the next accessor, and gives its JSON.
  template <typename Number = float>
  Json& addAccessor(std::size_t width, const std::vector<Number>& numbers) {
    const int integerType = (sizeof(Number) == 1 ? 5120 : 5122) + (std::is_signed_v<Number> ? 0 : 1);
    const std::string type = width == 1 ? "SCALAR" : width == 16 ? "MAT4" : fmt::format("VEC{}", width);
    const int view = addView(numbers);
    json["accessors"].push_back({{"bufferView", view},
                                 {"componentType", std::is_floating_point_v<Number> ? 5126 : integerType},
                                 {"count", numbers.size() / width},
                                 {"type", type}});
    return json["accessors"].back();
  }

  /// A node "a" that holds a mesh whose four corners are accessor 0.
  void addSquare() {
    addAccessor(3, {0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0});
    set(R"({"nodes": [{"name": "a", "mesh": 0}], "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}]})");
  }

  Json& primitive() { return json["meshes"][0]["primitives"][0]; }

  Model load() {
    if (!binary.empty()) {
      scratch.write("my data.bin", binary);
      json["buffers"][0] = {{"uri", "my%20data.bin"}, {"byteLength", binary.size()}};
    }
    return read("model.gltf", json.dump());
  }

  std::string loadError() {
    return test::errorOf([&] { load(); });
  }

  Json json{{"asset", {{"version", "2.0"}}}};
  std::string binary;
};

}  // namespace gestura::impl
