#pragma once

#include <string>
#include <string_view>

namespace gestura::impl::inline formats {

/// The offset of the first byte that is zero or no part of a UTF-8 character, or npos.
std::size_t firstFaultIn(std::string_view text);

inline constexpr std::string_view kNotUtf8 = "the text is not UTF-8; save it as UTF-8";
inline constexpr std::string_view kFenced = "is wrapped in a Markdown fence; remove the ``` lines";

/// As asText, for a file that must be UTF-8 throughout. `advice` ends the message.
std::string_view asUtf8(std::string_view bytes, const std::string& file, std::string_view advice = "");

/// With U+FFFD for what XML cannot hold, even escaped: most control characters, U+FFFE, U+FFFF, and bytes
/// that are not UTF-8.
std::string legible(std::string_view text);

/// Legible, in quotes if need be, and with an apostrophe before what a spreadsheet would run as a formula.
std::string csvCell(std::string_view text);

}  // namespace gestura::impl::inline formats
