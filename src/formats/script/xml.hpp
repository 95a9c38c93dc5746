#pragma once

#include "formats/script/markup.hpp"

namespace gestura::impl::inline formats {

/// A nameless element that holds the top-level ones, of which there may be several. Throws Error.
Markup parseXml(std::string_view text, const std::string& file);

/// Text inside an element is kept exactly. Without `indented`, everything is on one line.
std::string xmlText(const Markup& element, bool indented);

}  // namespace gestura::impl::inline formats
