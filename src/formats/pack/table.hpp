#pragma once

#include <functional>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace gestura::impl::inline formats {

inline constexpr std::string_view kExcelAdvice = ", in Excel as \"CSV UTF-8\"";

struct TableField {
  std::string text;  ///< With the spaces round it.
  bool isQuoted = false;
};

/// Valid only while it is visited.
struct TableRow {
  int line = 0;
  int lastLine = 0;
  std::map<std::string_view, std::string_view> cells;  ///< Trimmed and not empty, by lower-case column name.
  std::string problem;                                 ///< Why the cells cannot be trusted. Usually empty.

  // The row as it was typed.
  char separator = ',';
  std::span<const TableField> fields;
  std::span<const TableField> header;
  std::span<const std::string> columns;  ///< The header's names, trimmed and in lower case.

  std::string operator[](std::string_view column) const {
    const auto found = cells.find(column);
    return found == cells.end() ? std::string() : std::string(found->second);
  }
};

/// "comma", "semicolon" or "tab".
std::string_view separatorName(char separator);

/// CSV as spreadsheets save it. The header is the first row that has all the `required` columns; it also
/// shows whether commas, semicolons or tabs separate them. Empty rows and comments are skipped.
void forEachRow(std::string_view text, const std::string& file, const std::vector<std::string>& required,
                const std::function<void(const TableRow&)>& visit);

/// Whether forEachRow would find one.
bool hasHeader(std::string_view text, const std::vector<std::string>& required);

}  // namespace gestura::impl::inline formats
