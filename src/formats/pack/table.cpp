#include "formats/pack/table.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <optional>

#include "core/diagnostics.hpp"
#include "core/text.hpp"
#include "formats/file.hpp"

namespace gestura::impl {
namespace {

struct Record {
  int line = 1;
  std::vector<std::string> fields{1};
  bool quoteLeftOpen = false;
};

std::vector<Record> splitRecords(std::string_view text, char separator) {
  std::vector<Record> records(1);
  int line = 1;
  bool quoted = false;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    const char next = i + 1 < text.size() ? text[i + 1] : '\0';
    std::string& field = records.back().fields.back();
    const bool endsLine = c == '\n' || (c == '\r' && next != '\n');
    line += endsLine ? 1 : 0;
    if (quoted && c == '"' && next == '"') {
      field += text[++i];
    } else if (c == '"' && (quoted || trimmed(field).empty())) {
      quoted = !quoted;
    } else if (!quoted && c == separator) {
      records.back().fields.emplace_back();
    } else if (!quoted && endsLine) {
      records.push_back({.line = line});
    } else {
      field += c;
    }
  }
  records.back().quoteLeftOpen = quoted;
  return records;
}

std::vector<std::string> columnNames(const Record& record) {
  std::vector<std::string> names;
  names.reserve(record.fields.size());
  for (const std::string& field : record.fields) names.push_back(lowered(trimmed(field)));
  return names;
}

std::optional<TableRow> rowOf(const Record& record, const std::vector<std::string>& columns,
                              const std::string& file) {
  if (record.quoteLeftOpen) fail({file, record.line}, "a quote is never closed; is the file cut short?");
  TableRow row{.line = record.line};
  for (std::size_t i = 0; i < record.fields.size(); ++i) {
    const std::string_view cell = trimmed(record.fields[i]);
    if (cell.empty()) continue;
    if (i >= columns.size())
      fail({file, record.line}, fmt::format("the row has more than the header's {} columns", columns.size()));
    row.cells[columns[i]] = cell;
  }
  if (row.cells.empty() || record.fields.front().starts_with('#') || columnNames(record) == columns)
    return std::nullopt;
  return row;
}

}  // namespace

std::vector<TableRow> parseTable(std::string_view text, const std::string& file,
                                 const std::vector<std::string>& required) {
  for (const char separator : {',', ';', '\t'}) {
    const std::vector<Record> records = splitRecords(asText(text, file), separator);
    const auto header = std::ranges::find_if(records, [&](const Record& record) {
      const std::vector<std::string> names = columnNames(record);
      return std::ranges::all_of(
          required, [&](const std::string& name) { return std::ranges::count(names, name) > 0; });
    });
    if (header == records.end()) continue;
    const std::vector<std::string> columns = columnNames(*header);
    for (const std::string& name : columns) {
      if (!name.empty() && std::ranges::count(columns, name) > 1)
        fail({file, header->line}, fmt::format("two columns are named {}", name));
    }
    std::vector<TableRow> rows;
    for (auto record = header + 1; record != records.end(); ++record) {
      if (std::optional<TableRow> row = rowOf(*record, columns, file)) rows.push_back(std::move(*row));
    }
    return rows;
  }
  fail({file, 1}, fmt::format("found no header row with the columns {}", joined(required, " and ")));
}

}  // namespace gestura::impl
