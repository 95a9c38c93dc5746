#include "formats/model/gltf/read/binary_reader.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <limits>

#include "formats/model/gltf/read/meshopt.hpp"
#include "formats/model/gltf/source.hpp"
#include "formats/model/limits.hpp"

namespace gestura::impl::inline formats::gltf {
namespace {

JsonField meshoptOf(const JsonField& view) {
  const JsonField first = view["extensions"][kMeshoptExtensions[0]];
  return first ? first : view["extensions"][kMeshoptExtensions[1]];
}

std::size_t widthOf(const JsonField& accessor) {
  const std::map<std::string_view, std::size_t> widths{
      {"SCALAR", 1}, {"VEC2", 2}, {"VEC3", 3}, {"VEC4", 4}, {"MAT4", 16}};
  const auto found = widths.find(accessor["type"].textOr());
  return found == widths.end() ? 0 : found->second;
}

/// Calls `action` with a value of the C++ type that `componentType` names.
template <typename Action>
auto withComponentType(const JsonField& componentType, Action action) {
  const std::size_t type = componentType.whole();
  if (type == kByte) return action(std::int8_t{});
  if (type == kUnsignedByte) return action(std::uint8_t{});
  if (type == kShort) return action(std::int16_t{});
  if (type == kUnsignedShort) return action(std::uint16_t{});
  if (type == kUnsignedInt) return action(std::uint32_t{});
  if (type == kFloat) return action(float{});
  componentType.reject("is not one of glTF's component types");
}

template <typename Number, typename Stored>
Number converted(Stored stored, bool normalized) {
  if constexpr (std::is_floating_point_v<Number> && std::is_integral_v<Stored>) {
    constexpr auto kLargest = static_cast<float>(std::numeric_limits<Stored>::max());
    if (normalized) return std::max(static_cast<float>(stored) / kLargest, -1.0F);
  }
  if constexpr (std::is_integral_v<Number> && std::is_signed_v<Stored>) {
    // Some exporters store joint indices as floats. What is no index becomes one that is out of range.
    if (!(stored >= 0 && static_cast<double>(stored) < 1e9)) return std::numeric_limits<Number>::max();
  }
  return static_cast<Number>(+stored);
}

}  // namespace

struct BinaryReader::Layout {
  JsonField componentType;
  std::size_t count;
  std::size_t width;
  bool normalized;
};

BinaryReader::BinaryReader(const JsonField& root, std::span<const std::string> buffers, std::size_t fileSize)
    : root_(root), buffers_(buffers), budget_(kDecodedAllowance + std::uint64_t{kDecodedPerByte} * fileSize) {
  for (const std::string& buffer : buffers) budget_ += std::uint64_t{kDecodedPerByte} * buffer.size();
  budget_ = std::min<std::uint64_t>(budget_, std::numeric_limits<std::size_t>::max() / 2);
  for (const JsonField& view : root["bufferViews"].items()) {
    view["buffer"].indexIn(root["buffers"]);
    view["byteOffset"].wholeOr(0);
    if (!meshoptOf(view)) range(view);
    for (const char* name : kMeshoptExtensions) {
      if (const JsonField extension = view["extensions"][name]) range(extension);
    }
  }
}

void BinaryReader::spend(const JsonField& cause, std::uint64_t bytes) {
  if (bytes > budget_) {
    cause.reject(fmt::format(
        "claims far more data than a file of this size can hold: the limit is {} MB and {} times its size",
        kDecodedAllowance / 1'000'000, kDecodedPerByte));
  }
  budget_ -= bytes;
}

std::string_view BinaryReader::range(const JsonField& holder) const {
  const std::string_view buffer = buffers_[holder["buffer"].indexIn(root_["buffers"])];
  const std::size_t offset = holder["byteOffset"].wholeOr(0);
  const std::size_t length = holder["byteLength"].whole();
  if (offset > buffer.size() || length > buffer.size() - offset) {
    holder.reject(fmt::format("runs past the end of its buffer of {} bytes", buffer.size()));
  }
  return buffer.substr(offset, length);
}

std::string_view BinaryReader::view(const JsonField& index) {
  const int number = index.indexIn(root_["bufferViews"]);
  const JsonField entry = root_["bufferViews"].at(number);
  const JsonField meshopt = meshoptOf(entry);
  if (!meshopt) return range(entry);
  if (!decodedViews_.contains(number)) {
    spend(meshopt, std::uint64_t{meshopt["count"].whole()} * meshopt["byteStride"].whole());
    decodedViews_[number] = decodeMeshopt(meshopt, range(meshopt));
  }
  return decodedViews_[number];
}

template <typename Number>
std::vector<Number> BinaryReader::unpack(const JsonField& holder, const Layout& layout) {
  const std::string_view bytes = view(holder["bufferView"]);
  const std::size_t offset = holder["byteOffset"].wholeOr(0);
  const JsonField declaredStride = holder["bufferView"].lookUp(root_["bufferViews"])["byteStride"];
  return withComponentType(layout.componentType, [&](auto stored) {
    const std::size_t size = layout.width * sizeof stored;
    const std::size_t stride = declaredStride.wholeOr(0) == 0 ? size : declaredStride.whole();
    if (stride < size) declaredStride.reject("is less than the size of an element");
    if (offset + std::uint64_t{stride} * (layout.count - 1) + size > bytes.size()) {
      holder.reject(fmt::format("runs past the end of its buffer view of {} bytes", bytes.size()));
    }
    std::vector<Number> numbers(layout.count * layout.width);
    for (std::size_t element = 0; element < layout.count; ++element) {
      for (std::size_t i = 0; i < layout.width; ++i) {
        std::memcpy(&stored, bytes.data() + offset + element * stride + i * sizeof stored, sizeof stored);
        numbers[element * layout.width + i] = converted<Number>(stored, layout.normalized);
      }
    }
    return numbers;
  });
}

template <typename Number>
std::vector<Number> BinaryReader::read(const JsonField& index, std::size_t width) {
  const JsonField accessor = index.lookUp(root_["accessors"]);
  if (widthOf(accessor) != width) accessor["type"].reject(fmt::format("must have {} components here", width));
  if (const auto found = decodedAccessors_.find(index.indexIn(root_["accessors"]));
      found != decodedAccessors_.end()) {
    const DecodedAccessor& decoded = found->second;
    if (decoded.width != width) accessor["type"].reject("does not match the compressed data");
    spend(accessor, std::uint64_t{decoded.numbers.size()} * sizeof(Number));
    std::vector<Number> numbers;
    numbers.reserve(decoded.numbers.size());
    for (const float stored : decoded.numbers) numbers.push_back(converted<Number>(stored, false));
    return numbers;
  }
  Layout layout{accessor["componentType"], accessor["count"].whole(), width, accessor["normalized"].flagOr()};
  if (layout.count == 0) accessor["count"].reject("must be at least 1");
  spend(accessor, std::uint64_t{layout.count} * width * sizeof(Number));
  std::vector<Number> numbers =
      accessor["bufferView"] ? unpack<Number>(accessor, layout) : std::vector<Number>(layout.count * width);

  const JsonField sparse = accessor["sparse"];
  const std::size_t count = layout.count;
  layout.count = sparse["count"].wholeOr(0);
  if (layout.count == 0) return numbers;
  if (layout.count > count) sparse["count"].reject("is more than the accessor's count");
  const Layout indexLayout{sparse["indices"]["componentType"], layout.count, 1, false};
  const std::vector<std::uint32_t> places = unpack<std::uint32_t>(sparse["indices"], indexLayout);
  const std::vector<Number> values = unpack<Number>(sparse["values"], layout);
  for (std::size_t i = 0; i < places.size(); ++i) {
    if (places[i] >= count) sparse["indices"].reject("holds an index beyond the accessor's count");
    std::copy_n(&values[i * width], width, &numbers[places[i] * width]);
  }
  return numbers;
}

std::vector<float> BinaryReader::floats(const JsonField& index, std::size_t width, bool mayLackLast) {
  const JsonField accessor = index.lookUp(root_["accessors"]);
  const std::size_t stored = mayLackLast && widthOf(accessor) == width - 1 ? width - 1 : width;
  std::vector<float> numbers = read<float>(index, stored);
  if (!std::ranges::all_of(numbers, isSane)) accessor.reject("holds NaN or an infinite number");
  if (stored == width) return numbers;
  std::vector<float> widened(numbers.size() / stored * width, 1);
  for (std::size_t i = 0; i < numbers.size(); ++i) widened[i / stored * width + i % stored] = numbers[i];
  return widened;
}

std::vector<std::uint32_t> BinaryReader::integers(const JsonField& index, std::size_t width) {
  return read<std::uint32_t>(index, width);
}

}  // namespace gestura::impl::inline formats::gltf
