#pragma once

#include <string>
#include <string_view>

#include "behavior/block.hpp"

namespace gestura::impl {

/// Reads one block, with or without <act> and <bml> around it, in BML 1.0's or SmartBody's spelling.
/// Malformed XML throws Error. What cannot be performed gives one warning and is left out.
Block parseBml(std::string_view text, const std::string& file, const WarningHandler& warnings);

}  // namespace gestura::impl
