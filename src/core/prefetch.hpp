#pragma once

#include <cstddef>

namespace gestura::impl::inline core {

/// Asks for memory that will be needed soon.
inline void prefetch([[maybe_unused]] const void* first, [[maybe_unused]] std::size_t bytes) {
#ifdef __GNUC__
  constexpr std::size_t kCacheLine = 64;
  for (std::size_t at = 0; at < bytes; at += kCacheLine)
    __builtin_prefetch(static_cast<const char*>(first) + at, 0, 2);
#endif
}

}  // namespace gestura::impl::inline core
