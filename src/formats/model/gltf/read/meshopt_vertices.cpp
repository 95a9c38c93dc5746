#include "formats/model/gltf/read/meshopt_vertices.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstring>

namespace gestura::impl::inline formats::gltf {
namespace {

constexpr std::size_t kGroupSize = 16;
constexpr std::size_t kLargestBlock = 256;

/// One byte of each vertex in a block.
using Plane = std::array<std::uint8_t, kLargestBlock>;

/// Past its end it gives zeros, so that one check at the end finds any overrun.
struct Stream {
  std::string_view bytes;
  std::size_t cursor = 0;

  std::uint8_t at(std::size_t index) const { return index < bytes.size() ? bytes[index] : 0; }
  std::uint8_t next() { return at(cursor++); }
  std::size_t skip(std::size_t count) { return (cursor += count) - count; }
  unsigned twoBits(std::size_t start, std::size_t index) const {
    return at(start + index / 4) >> (index % 4 * 2) & 3U;
  }
};

/// Sixteen values of `bits` each. All ones means that the value follows as a whole byte.
void readGroup(Stream& stream, unsigned bits, std::uint8_t* values) {
  const std::size_t packed = stream.skip(kGroupSize * bits / 8);
  const unsigned allOnes = (1U << bits) - 1;
  for (unsigned i = 0; i < kGroupSize; ++i) {
    const unsigned bit = i * bits;
    const unsigned shift = bits == 1 ? bit % 8 : 8 - bits - bit % 8;
    const unsigned value = stream.at(packed + bit / 8) >> shift & allOnes;
    values[i] = bits < 8 && value == allOnes ? stream.next() : static_cast<std::uint8_t>(value);
  }
}

Plane readPlane(Stream& stream, unsigned control, std::size_t count) {
  constexpr unsigned kAllZero = 2;
  constexpr unsigned kLiteral = 3;
  constexpr std::array<unsigned, 5> kBitWidths{0, 1, 2, 4, 8};
  Plane plane{};
  if (control == kLiteral) std::generate_n(plane.begin(), count, [&] { return stream.next(); });
  if (control >= kAllZero) return plane;
  const std::size_t groups = (count + kGroupSize - 1) / kGroupSize;
  const std::size_t header = stream.skip((groups + 3) / 4);
  for (std::size_t group = 0; group < groups; ++group) {
    const unsigned bits = kBitWidths[control + stream.twoBits(header, group)];
    if (bits > 0) readGroup(stream, bits, &plane[group * kGroupSize]);
  }
  return plane;
}

/// A channel is four bytes of a vertex. Its mode says: zigzag steps of bytes, of 16-bit halves, or rotated
/// XOR.
std::uint32_t applyDelta(std::uint32_t previous, std::uint32_t delta, unsigned mode) {
  if ((mode & 3) == 2) return previous ^ std::rotr(delta, static_cast<int>(mode >> 4));
  const unsigned width = (mode & 3) == 0 ? 8 : 16;
  const std::uint32_t mask = (1U << width) - 1;
  std::uint32_t value = 0;
  for (unsigned shift = 0; shift < 32; shift += width) {
    const std::uint32_t zigzag = delta >> shift & mask;
    const std::uint32_t step = (zigzag & 1) != 0 ? ~(zigzag >> 1) : zigzag >> 1;
    value |= (((previous >> shift) + step) & mask) << shift;
  }
  return value;
}

}  // namespace

bool decodeVersion1Vertices(std::string_view stream, std::size_t stride, std::string& vertices) {
  const std::size_t channels = stride / 4;
  const std::size_t paddedTail = std::max<std::size_t>(stride + channels, 24);
  if (stream.size() <= paddedTail) return false;
  const std::string_view modes = stream.substr(stream.size() - channels);
  std::array<std::uint32_t, 64> previous{};
  std::memcpy(previous.data(), modes.data() - stride, stride);

  Stream body{stream.substr(1, stream.size() - 1 - paddedTail)};
  const std::size_t total = vertices.size() / stride;
  const std::size_t blockSize = std::min(8192 / stride / kGroupSize * kGroupSize, kLargestBlock);
  for (std::size_t first = 0; first < total && body.cursor <= body.bytes.size(); first += blockSize) {
    const std::size_t count = std::min(blockSize, total - first);
    const std::size_t controls = body.skip(channels);
    for (std::size_t channel = 0; channel < channels; ++channel) {
      std::array<std::uint32_t, kLargestBlock> deltas{};
      for (std::size_t byte = 0; byte < 4; ++byte) {
        const Plane plane = readPlane(body, body.twoBits(controls + channel, byte), count);
        for (std::size_t i = 0; i < count; ++i) deltas[i] |= std::uint32_t{plane[i]} << 8 * byte;
      }
      for (std::size_t i = 0; i < count; ++i) {
        previous[channel] =
            applyDelta(previous[channel], deltas[i], static_cast<std::uint8_t>(modes[channel]));
        std::memcpy(&vertices[(first + i) * stride + 4 * channel], &previous[channel], 4);
      }
    }
  }
  return body.cursor == body.bytes.size();
}

}  // namespace gestura::impl::inline formats::gltf
