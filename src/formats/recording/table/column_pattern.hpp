#pragma once

#include <vector>

#include "formats/recording/column_name.hpp"

namespace gestura::impl::inline formats {

/// "time,body:x,y,z,state": what comes first in a row, then what each joint has.
struct ColumnPattern {
  std::vector<Field> leading;
  std::vector<Field> joint;
};

/// Throws Error.
ColumnPattern parseColumns(std::string_view text);

}  // namespace gestura::impl::inline formats
