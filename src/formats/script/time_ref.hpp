#pragma once

#include <string_view>

#include "behavior/block.hpp"

namespace gestura::impl {

/// Seconds. No script is this long, and one that claims to be would exhaust memory when baked.
inline constexpr Seconds kLongestScript = 3600;

struct ParsedTime {
  TimeRef ref;
  std::string unknownPoint;  ///< The name, if it is none of the seven sync points.
};

/// "1.5", "g1:stroke", "g1:end - 0.2", "b1:g1:end" or "bml:start+2". Throws Error for anything else.
ParsedTime parseTimeRef(std::string_view text, const Location& where);

}  // namespace gestura::impl
