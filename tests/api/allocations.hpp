#pragma once

#include <cstddef>

namespace gestura::test {

/// How often this thread has called operator new.
std::size_t allocationCount();

/// What this thread has taken with operator new, less what it has given back.
std::size_t bytesInUse();

}  // namespace gestura::test
