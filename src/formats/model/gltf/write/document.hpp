#pragma once

#include <span>
#include <string>
#include <string_view>

#include "body/model/skeleton.hpp"
#include "formats/model/gltf/source.hpp"
#include "formats/spool.hpp"

namespace gestura::impl::inline formats::gltf {

enum class ViewUse { kData = 0, kVertices = 34962, kIndices = 34963 };

template <typename Element>
std::string_view bytesOf(const std::vector<Element>& elements) {
  return {reinterpret_cast<const char*>(elements.data()), elements.size() * sizeof(Element)};
}

/// A GLB file being written: its JSON and its one binary chunk.
class Document {
 public:
  /// An empty document.
  Document();

  /// The file as it came, with all its buffers joined into the binary chunk.
  explicit Document(const GltfSource& source);

  /// Adding to the document invalidates references into it.
  Json& json() { return json_; }
  Json& at(const char* list, int index) { return json_[list][index]; }

  /// Appends to a top-level list, and gives the index.
  int add(const char* list, Json item);

  int addView(std::string_view bytes, ViewUse use = ViewUse::kData);

  /// Its bytes stay out of memory, and come after all others in the file.
  int addView(Tape tape);

  /// For those tapes.
  const std::shared_ptr<Spool>& spool() const { return spool_; }

  int addAccessor(int view, std::size_t count, const char* type, ComponentType component);

  /// `type` is glTF's name for an element, such as "VEC3".
  template <typename Element>
  int addAccessor(const std::vector<Element>& elements, const char* type, ViewUse use = ViewUse::kData,
                  ComponentType component = kFloat) {
    return addAccessor(addView(bytesOf(elements), use), elements.size(), type, component);
  }

  /// The scene that is shown, which is made if there is none.
  Json& scene();

  /// The first piece that `sink` gets has all of the JSON.
  void write(const Sink& sink);

 private:
  std::size_t appendBytes(std::string_view bytes);

  Json json_;
  std::string binary_;
  std::shared_ptr<Spool> spool_ = std::make_shared<Spool>();
  std::vector<std::pair<int, Tape>> tapes_;  ///< Each with its view.
};

Json toJson(Vec3 vector);
Json toJson(Vec4 vector);

/// In glTF's order: x, y, z, w.
inline Vec4 toComponents(Quat rotation) { return {rotation.x, rotation.y, rotation.z, rotation.w}; }

/// Replaces any matrix. Default values are left out.
void setTransform(Json& node, const Transform& transform);

}  // namespace gestura::impl::inline formats::gltf
