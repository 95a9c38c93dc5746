#pragma once

#include "formats/script/markup.hpp"

namespace gestura::impl::inline formats {

/// A JSON block as its <bml> element. Throws Error.
Markup parseJsonBlock(std::string_view text, const std::string& file);

/// The inverse, for what blockMarkup gives.
std::string jsonBlockText(const Markup& bml);

}  // namespace gestura::impl::inline formats
