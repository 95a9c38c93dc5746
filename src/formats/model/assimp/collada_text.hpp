#pragma once

#include <string>
#include <string_view>

namespace gestura::impl::inline formats {

/// The same COLLADA document in the form that assimp reads correctly: UTF-8, with no space around text and
/// a bind shape matrix in every skin. Malformed XML or a wrong count is an Error with its line.
std::string tidyCollada(std::string_view bytes, const std::string& file);

}  // namespace gestura::impl::inline formats
