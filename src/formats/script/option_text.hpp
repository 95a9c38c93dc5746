#pragma once

#include <cstdint>

#include "formats/json.hpp"

/// Options as a manifest's row or a command of the server has them.
namespace gestura::impl::inline formats {

/// A list has commas between its items, an object is a list of KEY=VALUE, and null is empty.
std::string optionText(const Json& value);

/// Spreadsheets and pandas write 7 as 7.0 or 7,00. With three zeros it could mean thousands.
std::string_view withoutZeroDecimals(std::string_view number);

/// Throws Error.
std::uint64_t parseSeed(std::string_view text);

}  // namespace gestura::impl::inline formats
