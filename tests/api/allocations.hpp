#pragma once

#include <cstddef>

namespace gestura::test {

/// How often this thread has called operator new.
std::size_t allocationCount();

}  // namespace gestura::test
