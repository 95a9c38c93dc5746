#include "bake/manifest/digest.hpp"

#include <cstring>

#include "core/random.hpp"

namespace gestura::impl {

Digest Digest::ofRelease() { return Digest().add(GESTURA_RELEASE); }

Digest& Digest::add(std::uint64_t number) {
  state_ = scramble(state_ + 0x9E3779B97F4A7C15ULL) ^ number;
  return *this;
}

Digest& Digest::add(std::string_view bytes) {
  std::uint64_t word = 0;
  std::string_view rest = bytes;
  for (; rest.size() >= sizeof word; rest.remove_prefix(sizeof word)) {
    std::memcpy(&word, rest.data(), sizeof word);
    add(word);
  }
  for (const char byte : rest) add(static_cast<unsigned char>(byte));
  return add(bytes.size());
}

}  // namespace gestura::impl
