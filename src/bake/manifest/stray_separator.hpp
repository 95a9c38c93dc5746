#pragma once

#include <optional>
#include <string>

#include "formats/pack/table.hpp"

namespace gestura::impl {

/// A warning, if a cell without quotes seems to run on into a column that takes any text, such as the notes.
std::optional<std::string> straySeparatorIn(const TableRow& row);

}  // namespace gestura::impl
