#pragma once

#include <string>
#include <string_view>

namespace gestura::impl::inline formats::gltf {

/// The first byte of a version 1 vertex stream, which meshoptimizer 0.18 cannot decode.
inline constexpr char kMeshoptVersion1 = '\xA1';

/// Fills `vertices`, which already has its size, as KHR_meshopt_compression describes. `stride` is a multiple
/// of 4 up to 256. False if the stream is corrupt.
bool decodeVersion1Vertices(std::string_view stream, std::size_t stride, std::string& vertices);

}  // namespace gestura::impl::inline formats::gltf
