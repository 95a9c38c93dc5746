#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace gestura::impl {

inline constexpr std::string_view kExcelAdvice = ", in Excel as \"CSV UTF-8\"";

/// Valid only while it is visited.
struct TableRow {
  int line = 0;
  int lastLine = 0;
  std::map<std::string_view, std::string_view> cells;  ///< Trimmed and not empty, by lower-case column name.

  std::string operator[](std::string_view column) const {
    const auto found = cells.find(column);
    return found == cells.end() ? std::string() : std::string(found->second);
  }
};

/// CSV as spreadsheets save it. The header is the first row that has all the `required` columns; it also
/// shows whether commas, semicolons or tabs separate them. Empty rows are skipped.
void forEachRow(std::string_view text, const std::string& file, const std::vector<std::string>& required,
                const std::function<void(const TableRow&)>& visit);

}  // namespace gestura::impl
