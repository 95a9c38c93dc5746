#pragma once

#include <string_view>

#include "behavior/block.hpp"

namespace gestura::impl::inline formats {

/// "1.5", "g1:stroke", "g1:end - 0.2", "b1:s1:word" or "bml:start+2". Throws Error for anything else.
/// The name of the point is left in `mark`, since only the behaviour can tell whether it is one.
TimeRef parseTimeRef(std::string_view text, const Location& where);

/// Also knows a face's attackPeak, and "stroke:1" as the first of repeated strokes.
std::optional<SyncPoint> pointNamed(std::string_view name);

}  // namespace gestura::impl::inline formats
