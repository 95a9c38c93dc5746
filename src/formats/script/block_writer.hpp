#pragma once

#include <map>

#include "behavior/block.hpp"
#include "formats/script/markup.hpp"

namespace gestura::impl::inline formats {

/// The <bml> element that reads back as `block`, for xmlText or jsonBlockText. A speech with an utterance
/// keeps its word times, and names the file that `recordings` has for its id, if any.
Markup blockMarkup(const Block& block, const std::map<std::string, std::string>& recordings = {});

}  // namespace gestura::impl::inline formats
