#include "formats/model/gltf/read/meshopt.hpp"

#include <meshoptimizer.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <limits>

#include "formats/model/gltf/read/meshopt_vertices.hpp"

namespace gestura::impl::inline formats::gltf {
namespace {

/// KHR_meshopt_compression's YCoCg filter, which meshoptimizer 0.18 lacks. Alpha's top bit gives the depth.
template <typename Component>
void decodeColors(std::string& data) {
  using Signed = std::make_signed_t<Component>;
  constexpr float kFull = std::numeric_limits<Component>::max();
  std::array<Component, 4> color{};
  for (std::size_t at = 0; at < data.size(); at += sizeof color) {
    std::memcpy(color.data(), &data[at], sizeof color);
    const int largest = std::max(1, (1 << std::bit_width(color[3])) - 1);
    const int luma = color[0];
    const auto orange = static_cast<Signed>(color[1]);
    const auto green = static_cast<Signed>(color[2]);
    const int alpha = (color[3] << 1 & largest) | (color[3] & 1);
    const std::array<int, 4> rgba{luma + orange - green, luma + green, luma - orange - green, alpha};
    std::ranges::transform(rgba, color.begin(), [&](int value) {
      const float share = static_cast<float>(std::clamp(value, 0, largest)) / static_cast<float>(largest);
      return static_cast<Component>(std::lround(share * kFull));
    });
    std::memcpy(&data[at], color.data(), sizeof color);
  }
}

void applyFilter(const JsonField& filter, std::string& data, std::size_t count, std::size_t stride) {
  const std::string_view name = filter.textOr("NONE");
  if (name == "OCTAHEDRAL" && (stride == 4 || stride == 8)) {
    meshopt_decodeFilterOct(data.data(), count, stride);
  } else if (name == "QUATERNION" && stride == 8) {
    meshopt_decodeFilterQuat(data.data(), count, stride);
  } else if (name == "EXPONENTIAL" && stride % 4 == 0) {
    meshopt_decodeFilterExp(data.data(), count, stride);
  } else if (name == "COLOR" && stride == 4) {
    decodeColors<std::uint8_t>(data);
  } else if (name == "COLOR" && stride == 8) {
    decodeColors<std::uint16_t>(data);
  } else if (name != "NONE") {
    filter.reject("is unknown, or does not suit the stride");
  }
}

}  // namespace

std::string decodeMeshopt(const JsonField& extension, std::string_view compressed) {
  const std::string_view mode = extension["mode"].textOr();
  const std::size_t count = extension["count"].whole();
  const std::size_t stride = extension["byteStride"].whole();
  const bool holdsIndices = stride == 2 || stride == 4;
  const auto* bytes = reinterpret_cast<const unsigned char*>(compressed.data());

  std::string data(count * stride, '\0');
  bool decoded = false;
  if (mode == "ATTRIBUTES" && stride > 0 && stride <= 256 && stride % 4 == 0) {
    decoded = compressed.starts_with(kMeshoptVersion1)
                  ? decodeVersion1Vertices(compressed, stride, data)
                  : meshopt_decodeVertexBuffer(data.data(), count, stride, bytes, compressed.size()) == 0;
  } else if (mode == "TRIANGLES" && holdsIndices && count % 3 == 0) {
    decoded = meshopt_decodeIndexBuffer(data.data(), count, stride, bytes, compressed.size()) == 0;
  } else if (mode == "INDICES" && holdsIndices) {
    decoded = meshopt_decodeIndexSequence(data.data(), count, stride, bytes, compressed.size()) == 0;
  } else {
    extension["mode"].reject("is unknown, or does not suit the count and stride");
  }
  if (!decoded) extension.reject("points to corrupt data");
  applyFilter(extension["filter"], data, count, stride);
  return data;
}

}  // namespace gestura::impl::inline formats::gltf
