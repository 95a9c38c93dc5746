#include "formats/pack/table.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <optional>
#include <set>

#include "core/limits.hpp"
#include "core/text.hpp"

namespace gestura::impl::inline formats {
namespace {

constexpr std::string_view kTableSeparators = ",;\t";

struct Record {
  int line = 1;
  int lastLine = 1;
  std::vector<TableField> fields;  ///< Up to one more than the limit.
  bool quoteLeftOpen = false;
};

class RecordSplitter {
 public:
  RecordSplitter(std::string_view text, char separator) : rest_(text), separator_(separator) {}

  /// False at the end of the text.
  bool next(Record& record) {
    if (rest_.empty()) return false;
    record.line = line_;
    record.fields.assign(1, {});
    record.quoteLeftOpen = false;
    bool blank = true;  // The field so far.
    while (!rest_.empty() && !atLineEnd()) {
      const char c = take();
      if (c == separator_) {
        if (kColumnLimit.allows(record.fields.size())) record.fields.emplace_back();
        blank = true;
      } else if (c == '"' && blank) {
        record.fields.back().isQuoted = true;
        record.quoteLeftOpen = !readQuoted(record.fields.back().text);
        blank = false;
      } else {
        record.fields.back().text += c;
        blank = blank && (c == ' ' || c == '\t');
      }
    }
    record.lastLine = line_;
    if (!rest_.empty()) take();
    return true;
  }

 private:
  bool atLineEnd() const {
    return rest_.starts_with('\n') || (rest_.starts_with('\r') && !rest_.starts_with("\r\n"));
  }

  char take() {
    line_ += atLineEnd() ? 1 : 0;
    const char c = rest_.front();
    rest_.remove_prefix(1);
    return c;
  }

  bool atFieldEnd() const {
    const std::size_t next = rest_.find_first_not_of(' ');
    return next == std::string_view::npos || rest_[next] == separator_ || rest_[next] == '\n' ||
           rest_[next] == '\r';
  }

  /// From after the opening quote. One that is never closed, or only by a quote that opens a later row's
  /// cell, gives false and takes no more than the rest of its line.
  bool readQuoted(std::string& text) {
    const RecordSplitter start = *this;
    while (!rest_.empty()) {
      const char c = take();
      if (c != '"' || rest_.starts_with('"')) {
        text += c == '"' ? take() : c;
      } else if (line_ == start.line_ || atFieldEnd()) {
        return true;
      } else {
        break;
      }
    }
    *this = start;
    for (text.clear(); !rest_.empty() && !atLineEnd();) text += take();
    return false;
  }

  std::string_view rest_;
  char separator_;
  int line_ = 1;
};

bool namesColumn(const TableField& field, std::string_view column) {
  return sameIgnoringCase(trimmed(field.text), column);
}

std::optional<Record> findHeader(RecordSplitter& records, const std::vector<std::string>& required) {
  Record record;
  const auto isThere = [&](const std::string& name) {
    return std::ranges::any_of(record.fields,
                               [&](const TableField& field) { return namesColumn(field, name); });
  };
  for (std::size_t above = 0; kTitleLimit.allows(above) && records.next(record); ++above) {
    if (std::ranges::all_of(required, isThere)) return record;
  }
  return std::nullopt;
}

std::vector<std::string> columnNames(const Record& header, const std::string& file) {
  const Location where{file, header.line};
  if (header.quoteLeftOpen) fail(where, "a quote in the header is never closed");
  kColumnLimit.check(header.fields.size(), where, "the header");
  std::vector<std::string> names;
  names.reserve(header.fields.size());
  std::set<std::string> seen;
  for (const TableField& field : header.fields) {
    kNameLimit.check(field.text.size(), where, "a column's name");
    const std::string& name = names.emplace_back(lowered(trimmed(field.text)));
    if (!name.empty() && !seen.insert(name).second)
      fail(where, fmt::format("two columns are named {}", name));
  }
  return names;
}

/// A spreadsheet quotes a comment that holds a comma, but leaves the rest of its row empty.
bool isComment(const Record& record) {
  const std::span fields(record.fields);
  const auto isEmpty = [](const TableField& field) { return trimmed(field.text).empty(); };
  return fields[0].text.starts_with('#') &&
         (!fields[0].isQuoted || (!record.quoteLeftOpen && std::ranges::all_of(fields.subspan(1), isEmpty)));
}

std::optional<TableRow> rowOf(const Record& record, const Record& header,
                              const std::vector<std::string>& columns, char separator) {
  if (std::ranges::equal(record.fields, columns, namesColumn) || isComment(record)) return std::nullopt;
  TableRow row{record.line, record.lastLine, {}, {}, separator, record.fields, header.fields, columns};
  for (std::size_t i = 0; i < record.fields.size(); ++i) {
    const std::string_view cell = trimmed(record.fields[i].text);
    if (cell.empty()) continue;
    if (i >= columns.size()) {
      row.problem = fmt::format(
          "the row has more than the header's {} columns; put a cell that holds a {} in double quotes",
          columns.size(), separatorName(separator));
      break;
    }
    row.cells[columns[i]] = cell;
  }
  if (record.quoteLeftOpen) row.problem = "a quote is never closed; close it, or is the file cut short?";
  return row.cells.empty() && row.problem.empty() ? std::nullopt : std::optional(std::move(row));
}

}  // namespace

std::string_view separatorName(char separator) {
  if (separator == ',') return "comma";
  return separator == ';' ? "semicolon" : "tab";
}

void forEachRow(std::string_view text, const std::string& file, const std::vector<std::string>& required,
                const std::function<void(const TableRow&)>& visit) {
  for (const char separator : kTableSeparators) {
    RecordSplitter records(text, separator);
    const std::optional<Record> header = findHeader(records, required);
    if (!header) continue;
    const std::vector<std::string> columns = columnNames(*header, file);
    for (Record record; records.next(record);) {
      if (const std::optional<TableRow> row = rowOf(record, *header, columns, separator)) visit(*row);
    }
    return;
  }
  fail({file, 1}, fmt::format("found no header row with the columns {}, within the limit of {} {}",
                              joined(required, " and "), kTitleLimit.most, kTitleLimit.of));
}

bool hasHeader(std::string_view text, const std::vector<std::string>& required) {
  return std::ranges::any_of(kTableSeparators, [&](char separator) {
    RecordSplitter records(text, separator);
    return findHeader(records, required).has_value();
  });
}

}  // namespace gestura::impl::inline formats
