#pragma once

#include <cstdint>
#include <cstring>
#include <map>
#include <span>

#include "formats/json.hpp"
#include "formats/json_field.hpp"

namespace gestura::impl::inline formats::gltf {

/// The elements of an accessor whose data an extension holds.
struct DecodedAccessor {
  std::size_t width = 0;
  std::vector<float> numbers;
};

/// By their index in the file.
using DecodedAccessors = std::map<int, DecodedAccessor>;

/// Decodes the buffer views and accessors of one file. Each `index` is the JSON value that refers to one.
class BinaryReader {
 public:
  /// Checks that every buffer view lies within its buffer. `fileSize` bounds how much may be decoded.
  BinaryReader(const JsonField& root, std::span<const std::string> buffers, std::size_t fileSize);

  std::string_view view(const JsonField& index);

  /// The components of each element, all finite. With `mayLackLast`, RGB becomes RGBA with an alpha of 1.
  std::vector<float> floats(const JsonField& index, std::size_t width, bool mayLackLast = false);

  std::vector<std::uint32_t> integers(const JsonField& index, std::size_t width);

  /// `Element` is a glm type made of floats.
  template <typename Element>
  std::vector<Element> elements(const JsonField& index, bool mayLackLast = false) {
    constexpr std::size_t kWidth = sizeof(Element) / sizeof(typename Element::value_type);
    const std::vector<float> numbers = floats(index, kWidth, mayLackLast);
    std::vector<Element> values(numbers.size() / kWidth);
    std::memcpy(static_cast<void*>(values.data()), numbers.data(), numbers.size() * sizeof(float));
    return values;
  }

  /// Until the next call, these accessors are read from here.
  void useDecoded(DecodedAccessors accessors) { decodedAccessors_ = std::move(accessors); }

  /// Counts `bytes` against the limit that stops a small file from claiming a huge amount of memory.
  void spend(const JsonField& cause, std::uint64_t bytes);

 private:
  struct Layout;

  std::string_view range(const JsonField& holder) const;

  template <typename Number>
  std::vector<Number> read(const JsonField& index, std::size_t width);

  /// `holder` has the bufferView and byteOffset.
  template <typename Number>
  std::vector<Number> unpack(const JsonField& holder, const Layout& layout);

  JsonField root_;
  std::span<const std::string> buffers_;
  std::map<int, std::string> decodedViews_;
  DecodedAccessors decodedAccessors_;
  std::uint64_t budget_;
};

}  // namespace gestura::impl::inline formats::gltf
