#include <zlib.h>

#include "fuzz/use_model.hpp"

namespace gestura::fuzz {
namespace {

/// Puts right the checksum of each stored array, so that changed ones get past the zip.
std::string withChecksums(std::string zip) {
  const auto field = [&](std::size_t at, std::size_t size) {
    std::size_t value = 0;
    while (size-- > 0)
      value = value << 8 | (at + size < zip.size() ? static_cast<std::uint8_t>(zip[at + size]) : 0);
    return value;
  };
  constexpr std::string_view kEntry = "PK\1\2";
  for (std::size_t entry = zip.find(kEntry); entry != zip.npos; entry = zip.find(kEntry, entry + 1)) {
    const std::size_t size = field(entry + 20, 4), local = field(entry + 42, 4);
    const std::size_t data = local + 30 + field(local + 26, 2) + field(local + 28, 2);
    if (entry + 46 > zip.size() || field(entry + 10, 2) != 0 || data + size > zip.size()) continue;
    const uLong sum = crc32_z(0, reinterpret_cast<const Bytef*>(zip.data() + data), size);
    for (int i = 0; i < 4; ++i) zip[entry + 16 + i] = zip[local + 14 + i] = static_cast<char>(sum >> 8 * i);
  }
  return zip;
}

}  // namespace

void npz(std::string_view bytes) {
  const std::string zip = withChecksums(std::string(bytes));
  useModel("a.npz", {{"a.npz", zip}});
}

}  // namespace gestura::fuzz
