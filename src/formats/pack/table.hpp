#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace gestura::impl {

struct TableRow {
  int line = 0;
  std::map<std::string, std::string, std::less<>> cells;  ///< Trimmed, by lower-case column name.

  std::string operator[](std::string_view column) const {
    const auto found = cells.find(column);
    return found == cells.end() ? std::string() : found->second;
  }
};

/// CSV as spreadsheets save it. The header is the first row that has all the `required` columns; it also
/// shows whether commas, semicolons or tabs separate them. Empty rows are skipped.
std::vector<TableRow> parseTable(std::string_view text, const std::string& file,
                                 const std::vector<std::string>& required);

}  // namespace gestura::impl
