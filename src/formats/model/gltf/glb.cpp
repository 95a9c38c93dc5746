#include "formats/model/gltf/glb.hpp"

#include <fmt/core.h>

#include <cstdint>
#include <cstring>
#include <limits>

#include "core/diagnostics.hpp"

namespace gestura::impl::inline formats::gltf {
namespace {

constexpr std::string_view kMagic = "glTF";
constexpr std::string_view kJsonChunk = "JSON";
constexpr std::string_view kBinaryChunk{"BIN\0", 4};
constexpr std::size_t kHeaderSize = 12;
constexpr std::size_t kChunkHeaderSize = 8;

std::uint32_t wordAt(std::string_view bytes, std::size_t offset) {
  std::uint32_t word = 0;
  std::memcpy(&word, bytes.data() + offset, sizeof word);
  return word;
}

void appendWord(std::string& bytes, std::uint64_t value) {
  for (int shift = 0; shift < 32; shift += 8) bytes += static_cast<char>(value >> shift);
}

std::uint64_t paddedSize(std::uint64_t size) { return (size + 3) / 4 * 4; }

}  // namespace

bool isGlb(std::string_view bytes) { return bytes.starts_with(kMagic); }

GlbChunks splitGlb(std::string_view bytes, const std::string& file) {
  if (bytes.size() < kHeaderSize) fail({file}, "the file is truncated inside its header");
  if (const std::uint32_t version = wordAt(bytes, 4); version != 2) {
    fail({file}, fmt::format("this is GLB version {}; export it as glTF 2.0", version));
  }
  const std::size_t length = wordAt(bytes, 8);
  if (length > bytes.size()) {
    fail({file}, fmt::format("the file is truncated: it has {} of its {} bytes", bytes.size(), length));
  }
  GlbChunks chunks;
  for (std::size_t at = kHeaderSize; at + kChunkHeaderSize <= length;) {
    const std::size_t size = wordAt(bytes, at);
    const std::string_view type = bytes.substr(at + 4, 4);
    if (size > length - at - kChunkHeaderSize) {
      fail({file}, fmt::format("the chunk at byte {} runs past the end of the file", at));
    }
    const std::string_view content = bytes.substr(at + kChunkHeaderSize, size);
    if (type == kJsonChunk && chunks.json.empty()) chunks.json = content;
    if (type == kBinaryChunk && chunks.binary.empty()) chunks.binary = content;
    at += kChunkHeaderSize + size;
  }
  if (chunks.json.empty()) fail({file}, "the file has no JSON chunk");
  return chunks;
}

void checkGlbSize(std::uint64_t size) {
  if (size > std::numeric_limits<std::uint32_t>::max())
    fail({}, "a GLB file cannot exceed 4 GB; shorten the motion or lower the frame rate");
}

std::string glbOpening(std::string_view json, std::uint64_t size) {
  const std::uint64_t length =
      kHeaderSize + 2 * kChunkHeaderSize + paddedSize(json.size()) + paddedSize(size);
  checkGlbSize(length);
  std::string bytes(kMagic);
  appendWord(bytes, 2);
  appendWord(bytes, length);
  appendWord(bytes, paddedSize(json.size()));
  bytes.append(kJsonChunk).append(json).append(-json.size() % 4, ' ');
  appendWord(bytes, paddedSize(size));
  return bytes.append(kBinaryChunk);
}

std::string joinGlb(GlbChunks chunks) {
  return glbOpening(chunks.json, chunks.binary.size())
      .append(chunks.binary)
      .append(-chunks.binary.size() % 4, '\0');
}

}  // namespace gestura::impl::inline formats::gltf
