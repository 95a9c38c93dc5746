#pragma once

#include <bit>
#include <cstdint>
#include <string>
#include <string_view>

namespace gestura::impl::inline formats::gltf {

static_assert(std::endian::native == std::endian::little, "glTF's binary data is copied as it lies");

struct GlbChunks {
  std::string_view json;
  std::string_view binary;
};

bool isGlb(std::string_view bytes);

/// Throws Error, naming `file`.
GlbChunks splitGlb(std::string_view bytes, const std::string& file);

/// Throws Error if a file cannot be so long.
void checkGlbSize(std::uint64_t size);

/// All that comes before the binary chunk's `size` bytes. Zeros after them must make that a multiple of four.
std::string glbOpening(std::string_view json, std::uint64_t size);

std::string joinGlb(GlbChunks chunks);

}  // namespace gestura::impl::inline formats::gltf
