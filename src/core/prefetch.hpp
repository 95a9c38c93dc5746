#pragma once

#include <cstddef>
#include <cstdint>

namespace gestura::impl {

/// A crowd is far larger than the caches, so each character's memory is asked for before its turn. That takes
/// several rounds, since each finds its addresses in what the one before has fetched.
enum class Fetch : std::uint8_t { Own, Lists, Cues, Frames };

/// A hint, which changes nothing and never faults.
inline void prefetch([[maybe_unused]] const void* first, [[maybe_unused]] std::size_t bytes) {
#ifdef __GNUC__
  constexpr std::uintptr_t kLine = 64;
  const auto address = reinterpret_cast<std::uintptr_t>(first);
  // NOLINTBEGIN(performance-no-int-to-ptr)
  for (std::uintptr_t line = address & ~(kLine - 1); line < address + bytes; line += kLine)
    __builtin_prefetch(reinterpret_cast<const void*>(line));
  // NOLINTEND(performance-no-int-to-ptr)
  __asm__ volatile("");  // GCC drops calls of a function that does nothing but prefetch.
#endif
}

template <typename Value>
void prefetch(const Value& value) {
  prefetch(&value, sizeof value);
}

}  // namespace gestura::impl
