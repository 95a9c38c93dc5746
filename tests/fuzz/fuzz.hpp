#pragma once

#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "gestura/error.hpp"

namespace gestura::fuzz {

/// Parses some bytes and uses the result. Error is the only exception that may leave it.
using TargetFunction = void (*)(std::string_view bytes);

struct Target {
  std::string name;
  TargetFunction function;
};

std::vector<Target> allTargets();

/// False if the bytes are refused.
inline bool accepts(TargetFunction function, std::string_view bytes) {
  try {
    function(bytes);
  } catch (const Error&) {
    return false;
  }
  return true;
}

/// Reports a fault unless the `promise` is kept.
inline void require(bool kept, const char* promise) {
  if (!kept) throw std::logic_error(promise);
}

}  // namespace gestura::fuzz
