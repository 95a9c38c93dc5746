#include "bake/manifest/stray_separator.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "bake/manifest/columns.hpp"
#include "core/text.hpp"

namespace gestura::impl {
namespace {

bool takesAnyText(std::string_view column) { return column == "id" || !optionNamed(column); }

bool endsSentence(std::string_view text) {
  constexpr std::array<std::string_view, 7> kEnds{".", "!", "?", "…", "。", "！", "？"};
  text = text.substr(0, text.find_last_not_of("\"')") + 1);
  return std::ranges::any_of(kEnds, [&](std::string_view end) { return text.ends_with(end); });
}

/// Whether the field at `index` reads as the rest of the one before it.
bool continuesField(const TableRow& row, std::size_t index) {
  const TableField &first = row.fields[index - 1], &second = row.fields[index];
  const std::string_view before = trimmed(first.text), after = trimmed(second.text);
  if (first.isQuoted || second.isQuoted || before.empty() || after.empty()) return false;
  // Prose has a space after a comma, and so have some tables after every one.
  const bool hasSpace = second.text.starts_with(' ');
  if (hasSpace && !first.text.starts_with(' ') && !row.header[index].text.starts_with(' ')) return true;
  if (row.columns[index - 1] != "text" || endsSentence(before)) return false;
  const bool splitsNumber = isDigit(first.text.back()) && isDigit(second.text.front());
  const bool finishesSentence = endsSentence(after) && (hasSpace || after[0] < 'A' || after[0] > 'Z');
  return splitsNumber || finishesSentence || row.fields.size() > row.columns.size();
}

}  // namespace

std::optional<std::string> straySeparatorIn(const TableRow& row) {
  if (row.separator == '\t') return std::nullopt;
  for (std::size_t i = 1; i < std::min(row.fields.size(), row.columns.size()); ++i) {
    if (takesAnyText(row.columns[i - 1]) || !takesAnyText(row.columns[i]) || !continuesField(row, i))
      continue;
    return fmt::format(R"(the {0} ends at a {1}, and "{2}" falls into {3}; put the {0} in double quotes)",
                       row.columns[i - 1], separatorName(row.separator), trimmed(row.fields[i].text),
                       row.columns[i].empty() ? "a column with no name" : "the column " + row.columns[i]);
  }
  return std::nullopt;
}

}  // namespace gestura::impl
