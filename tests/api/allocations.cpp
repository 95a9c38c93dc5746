#include "api/allocations.hpp"

#include <malloc.h>

#include <cstdlib>
#include <new>

namespace {
thread_local std::size_t count = 0;
thread_local std::size_t bytes = std::size_t{1} << 40;  // Other threads may allocate what this one frees.

void release(void* memory) {
  bytes -= malloc_usable_size(memory);
  std::free(memory);
}
}  // namespace

std::size_t gestura::test::allocationCount() { return count; }
std::size_t gestura::test::bytesInUse() { return bytes; }

void* operator new(std::size_t size, const std::nothrow_t&) noexcept {
  ++count;
  void* memory = std::malloc(size > 0 ? size : 1);
  bytes += malloc_usable_size(memory);
  return memory;
}

void* operator new(std::size_t size) {
  if (void* memory = operator new(size, std::nothrow)) return memory;
  throw std::bad_alloc();
}

void operator delete(void* memory) noexcept { release(memory); }
void operator delete(void* memory, std::size_t) noexcept { release(memory); }
