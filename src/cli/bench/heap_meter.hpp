#pragma once

#include <cstddef>

namespace gestura::cli {

/// The bytes that the process holds on its heap, or 0 where the C library does not tell.
std::size_t heapBytesInUse();

}  // namespace gestura::cli
