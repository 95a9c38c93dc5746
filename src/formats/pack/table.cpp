#include "formats/pack/table.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <optional>
#include <set>

#include "core/limits.hpp"
#include "core/text.hpp"

namespace gestura::impl {
namespace {

struct Record {
  int line = 1;
  int lastLine = 1;
  std::vector<std::string> fields;  ///< Up to one more than the limit.
  bool quoteLeftOpen = false;
};

class RecordSplitter {
 public:
  RecordSplitter(std::string_view text, char separator) : rest_(text), separator_(separator) {}

  /// False at the end of the text.
  bool next(Record& record) {
    if (rest_.empty()) return false;
    record.line = line_;
    record.fields.assign(1, "");
    bool quoted = false;
    bool blank = true;  // The field so far.
    while (!rest_.empty()) {
      const char c = rest_.front();
      rest_.remove_prefix(1);
      record.lastLine = line_;
      const bool endsLine = c == '\n' || (c == '\r' && !rest_.starts_with('\n'));
      line_ += endsLine ? 1 : 0;
      if (!quoted && endsLine) break;
      if (!quoted && c == separator_) {
        if (kColumnLimit.allows(record.fields.size())) record.fields.emplace_back();
        blank = true;
      } else if (c == '"' && (quoted ? !rest_.starts_with('"') : blank)) {
        quoted = !quoted;
      } else {
        if (c == '"' && quoted) rest_.remove_prefix(1);
        record.fields.back() += c;
        blank = blank && (c == ' ' || c == '\t' || c == '\r' || c == '\n');
      }
    }
    record.quoteLeftOpen = quoted;
    return true;
  }

 private:
  std::string_view rest_;
  char separator_;
  int line_ = 1;
};

bool namesColumn(std::string_view field, std::string_view column) {
  return sameIgnoringCase(trimmed(field), column);
}

std::optional<Record> findHeader(RecordSplitter& records, const std::vector<std::string>& required) {
  Record record;
  const auto isThere = [&](const std::string& name) {
    return std::ranges::any_of(record.fields,
                               [&](const std::string& field) { return namesColumn(field, name); });
  };
  for (std::size_t above = 0; kTitleLimit.allows(above) && records.next(record); ++above) {
    if (std::ranges::all_of(required, isThere)) return record;
  }
  return std::nullopt;
}

std::vector<std::string> columnNames(const Record& header, const std::string& file) {
  const Location where{file, header.line};
  kColumnLimit.check(header.fields.size(), where, "the header");
  std::vector<std::string> names;
  names.reserve(header.fields.size());
  std::set<std::string> seen;
  for (const std::string& field : header.fields) {
    kNameLimit.check(field.size(), where, "a column's name");
    const std::string& name = names.emplace_back(lowered(trimmed(field)));
    if (!name.empty() && !seen.insert(name).second)
      fail(where, fmt::format("two columns are named {}", name));
  }
  return names;
}

std::optional<TableRow> rowOf(const Record& record, const std::vector<std::string>& columns,
                              const std::string& file) {
  if (record.quoteLeftOpen) fail({file, record.line}, "a quote is never closed; is the file cut short?");
  if (record.fields.front().starts_with('#') || std::ranges::equal(record.fields, columns, namesColumn))
    return std::nullopt;
  TableRow row{record.line, record.lastLine};
  for (std::size_t i = 0; i < record.fields.size(); ++i) {
    const std::string_view cell = trimmed(record.fields[i]);
    if (cell.empty()) continue;
    if (i >= columns.size())
      fail({file, record.line}, fmt::format("the row has more than the header's {} columns", columns.size()));
    row.cells[columns[i]] = cell;
  }
  return row.cells.empty() ? std::nullopt : std::optional(std::move(row));
}

}  // namespace

void forEachRow(std::string_view text, const std::string& file, const std::vector<std::string>& required,
                const std::function<void(const TableRow&)>& visit) {
  for (const char separator : {',', ';', '\t'}) {
    RecordSplitter records(text, separator);
    const std::optional<Record> header = findHeader(records, required);
    if (!header) continue;
    const std::vector<std::string> columns = columnNames(*header, file);
    for (Record record; records.next(record);) {
      if (const std::optional<TableRow> row = rowOf(record, columns, file)) visit(*row);
    }
    return;
  }
  fail({file, 1}, fmt::format("found no header row with the columns {}, within the limit of {} {}",
                              joined(required, " and "), kTitleLimit.most, kTitleLimit.of));
}

}  // namespace gestura::impl
