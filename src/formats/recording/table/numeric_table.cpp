#include "formats/recording/table/numeric_table.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

#include "body/model/motion_limits.hpp"
#include "core/text.hpp"
#include "formats/recording/cell_value.hpp"
#include "formats/recording/sampling.hpp"

namespace gestura::impl::inline formats {
namespace {

using Words = std::vector<std::string_view>;
using Cells = std::vector<Words>;

constexpr std::size_t kFewestNumbers = 18;  // Six joints. Titles and totals have fewer.

/// Quotes and brackets keep a cell together. Empty cells at the end are kept.
Words splitCells(std::string_view line, char separator) {
  if (separator == ' ' && line.find_first_of("\"(") == std::string_view::npos) return split(line);
  Words cells;
  std::size_t start = 0;
  int depth = 0;
  bool quoted = false;
  for (std::size_t i = 0; i <= line.size(); ++i) {
    const char c = i < line.size() ? line[i] : separator;
    quoted ^= c == '"';
    depth += static_cast<int>(c == '(') - static_cast<int>(c == ')');
    if (c != separator || (i < line.size() && (quoted || depth > 0))) continue;
    if (separator != ' ' || i > start) cells.push_back(line.substr(start, i - start));
    start = i + 1;
  }
  return cells;
}

/// A label of several words is one column, and so is a date with its time.
Cells splitRow(std::string_view line, char separator, bool decimalComma) {
  Cells cells;
  for (const std::string_view cell : splitCells(line, separator)) {
    Words words = split(cell, decimalComma ? " \t\"'()[]<>" : " \t\"'()[]<>,");
    if (words.size() > 1 && !(valueOf(words[0]) && valueOf(words[1]) && words.size() > 2)) {
      const auto time =
          std::ranges::find_if(words, [](std::string_view word) { return timeOfDay(word).has_value(); });
      words = {time != words.end() ? *time : trimmed(cell)};
    }
    // Spreadsheets group thousands, and accountants write (5) for -5, which must not pass for 5.
    const Words quoted = split(cell, "\"");
    if (separator == ',' && quoted.size() == 1 && groupedNumber(quoted[0])) words = quoted;
    if (words.size() == 1 && cell.find('(') != std::string_view::npos) words = {trimmed(cell)};
    if (decimalComma) {
      for (std::string_view& word : words) word.remove_suffix(word.ends_with(',') ? 1 : 0);
    }
    cells.push_back(std::move(words));
  }
  return cells;
}

std::size_t numbersIn(const Cells& cells) {
  std::size_t count = 0;
  for (const Words& words : cells) {
    count += std::ranges::count_if(words, [](std::string_view word) { return decimalOf(word).has_value(); });
  }
  return count;
}

bool isComment(const TextLine& line) {
  constexpr std::array kSpreadsheetErrors{"#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NUM!", "#NAME?", "#NULL!"};
  return std::string_view("#%@/").find(line.text[0]) != std::string::npos &&
         std::ranges::none_of(kSpreadsheetErrors,
                              [&](const char* error) { return line.text.starts_with(error); });
}

/// Under a header, dashes are a rule or stand for no unit.
bool isDashes(const TextLine& line) { return line.text.find_first_not_of("-,;| \t\"") == std::string::npos; }

/// Some lines from all over the file that are rich in digits.
Words sampleRows(const std::vector<TextLine>& lines) {
  Words rows;
  for (const TextLine& line : lines) {
    const auto digits = static_cast<std::size_t>(std::ranges::count_if(line.text, isDigit));
    if (!isComment(line) && digits >= std::max(kFewestNumbers, line.text.size() / 4))
      rows.push_back(line.text);
  }
  return spread(rows, 32);
}

/// The separator, and whether commas are decimal points.
std::pair<char, bool> dialectOf(const Words& rows) {
  const std::string_view row = std::ranges::max(rows, {}, &std::string_view::size);
  const auto many = [&](char c) { return std::ranges::count(row, c) >= 5; };
  const bool pointless = !many('.');
  for (const char separator : {';', '\t', '|'}) {
    if (!many(separator)) continue;
    const bool triples = std::ranges::any_of(
        split(row, std::string{separator, ' '}),
        [](std::string_view word) { return std::ranges::count(word.substr(0, word.size() - 1), ',') > 1; });
    return {separator, pointless && !triples};
  }
  const Words words = split(row);
  const auto decimals = std::ranges::count_if(words, [](std::string_view word) {
    return word.find(',') != std::string_view::npos && !word.ends_with(',') && decimalOf(word);
  });
  if (!many(',') || (pointless && 2 * static_cast<std::size_t>(decimals) > words.size())) return {' ', true};
  return {',', pointless && many('"') && splitCells(row, ',').size() >= kFewestNumbers * 2};
}

/// How many columns each cell of a usual row holds.
std::vector<std::size_t> usualShape(const Words& rows, char separator, bool decimalComma) {
  std::map<std::size_t, std::vector<Cells>> byLength;
  for (const std::string_view row : rows) {
    Cells cells = splitRow(row, separator, decimalComma);
    if (numbersIn(cells) >= kFewestNumbers) byLength[cells.size()].push_back(std::move(cells));
  }
  const auto usual = std::ranges::max_element(
      byLength, {}, [](const auto& entry) { return std::pair(entry.second.size(), entry.first); });
  if (usual == byLength.end()) return {};
  std::vector<std::size_t> shape(usual->first);
  for (const Cells& cells : usual->second) {
    for (std::size_t cell = 0; cell < shape.size(); ++cell)
      shape[cell] = std::max(shape[cell], cells[cell].size());
  }
  while (shape.back() == 0) shape.pop_back();
  for (std::size_t& size : shape) size = std::max<std::size_t>(size, 1);
  return shape;
}

/// Empty if the row fits.
std::string misfit(const Cells& cells, const std::vector<std::size_t>& shape) {
  if (cells.size() < shape.size() || numbersIn({cells.begin() + std::ssize(shape), cells.end()}) > 0) {
    const std::size_t count = cells.size() - (cells.back().empty() ? 1 : 0);
    return fmt::format("the row has {} cells where the others have {}", count, shape.size());
  }
  for (std::size_t cell = 0; cell < shape.size(); ++cell) {
    const Words& words = cells[cell];
    const bool blank = words.empty() || (words.size() == 1 && std::isnan(valueOf(words[0]).value_or(0)));
    if (words.size() != shape[cell] && !blank)
      return fmt::format("cell {} does not hold {} numbers, as in the other rows", cell + 1, shape[cell]);
  }
  return {};
}

/// A recorder that sees nobody may write the time and stop.
bool isTimeOnly(const Cells& cells) {
  const auto filled = std::ranges::count_if(cells, [](const Words& words) { return !words.empty(); });
  const auto isNumber = [](const Words& words) { return words.empty() || valueOf(words[0]); };
  return filled > 0 && filled <= 2 && numbersIn(cells) <= 2 && std::ranges::all_of(cells, isNumber);
}

/// Data-frame libraries head a table with 0, 1, 2 and so on for want of names.
bool countsColumns(const Cells& cells) {
  if (cells.size() < kFewestNumbers) return false;
  const auto numberIn = [](const Words& words) {
    return words.size() == 1 ? decimalOf(words[0]).value_or(-1) : -1;
  };
  for (std::size_t cell = kFewestNumbers / 2; cell < kFewestNumbers; ++cell) {
    if (numberIn(cells[cell]) != numberIn(cells[cell - 1]) + 1) return false;
  }
  return true;
}

/// The header may name each column or each cell, and may leave out the last few.
std::vector<std::string> columnNames(Words header, const std::vector<std::size_t>& shape, std::size_t width) {
  constexpr std::size_t kMostUnnamed = 3;
  while (!header.empty() && trimmed(header.back()).empty()) header.pop_back();
  if (header.size() + kMostUnnamed < shape.size()) return {};
  std::vector<std::string> names(header.begin(), header.end());
  if (header.size() + kMostUnnamed < width) {
    names.clear();
    for (std::size_t cell = 0; cell < std::min(header.size(), shape.size()); ++cell) {
      for (std::size_t i = 0; i < shape[cell]; ++i)
        names.push_back(std::string(header[cell]) + (shape[cell] == 3 ? std::string{' ', "xyz"[i]} : ""));
    }
  }
  names.resize(width);
  return names;
}

Words arffAttributes(const std::vector<TextLine>& lines) {
  Words names;
  for (const TextLine& line : lines) {
    if (!sameIgnoringCase(line.text.substr(0, 10), "@attribute")) continue;
    const std::string_view rest = trimmed(line.text.substr(10));
    const Words words = split(rest, rest.starts_with('\'') || rest.starts_with('"') ? "'\"" : " \t");
    names.push_back(words.empty() ? "" : words[0]);
  }
  return names;
}

std::vector<TextLine> rowsOf(std::string_view text, const std::string& file) {
  std::vector<TextLine> rows;
  for (FilledLines lines(text); const std::optional<TextLine> line = lines.next();) {
    if (!kRowSizeLimit.allows(line->text.size())) kRowSizeLimit.refuse({file, line->number});
    rows.push_back(*line);
    if (!kRowLimit.allows(rows.size())) kRowLimit.refuse({file}, "the table");
  }
  return rows;
}

}  // namespace

std::optional<TextLine> FilledLines::next() {
  while (!text_.empty()) {
    const auto end = static_cast<std::size_t>(
        std::ranges::find_if(text_, [](char c) { return c == '\n' || c == '\r'; }) - text_.begin());
    const TextLine line{++number_, text_.substr(0, end)};
    text_.remove_prefix(std::min(text_.size(), end + (text_.substr(end).starts_with("\r\n") ? 2 : 1)));
    if (!trimmed(line.text).empty()) return line;
  }
  return std::nullopt;
}

NumericTable::NumericTable(std::string_view text, std::string file, const WarningHandler& onWarning)
    : file_(std::move(file)) {
  const std::vector<TextLine> lines = rowsOf(text, file_);
  const Words samples = sampleRows(lines);
  if (!samples.empty()) std::tie(separator_, decimalComma_) = dialectOf(samples);
  const std::vector<std::size_t> shape = usualShape(samples, separator_, decimalComma_);
  if (shape.empty())
    fail({file_}, "found no rows of numbers; a table needs every joint of a frame in one row");
  for (std::size_t cell = 0; cell < shape.size(); ++cell)
    cellOf_.insert(cellOf_.end(), shape[cell], static_cast<int>(cell));
  kColumnLimit.check(width(), {file_}, "the table");
  kTableCellLimit.check(static_cast<double>(lines.size()) * width(), {file_}, "the table");

  names_ = columnNames(arffAttributes(lines), shape, cellOf_.size());
  for (const TextLine& line : lines) {
    const Cells cells = splitRow(line.text, separator_, decimalComma_);
    const std::string problem = misfit(cells, shape);
    const std::size_t numbers = numbersIn(cells);
    const bool startsWithWord = !cells[0].empty() && !valueOf(cells[0][0]);
    const bool saysBlank = !cells[0].empty() && !startsWithWord && problem.empty();
    if (isComment(line) || (startsWithWord && numbers < kFewestNumbers) || (numbers == 0 && !saysBlank)) {
      if (!lines_.empty() || !names_.empty()) continue;
      const Words header = splitCells(line.text.substr(line.text[0] == '#' ? 1 : 0), separator_);
      if (numbers == 0) names_ = columnNames(header, shape, cellOf_.size());
    } else if (lines_.empty() && (countsColumns(cells) || isDashes(line))) {
      continue;
    } else if (problem.empty()) {
      addRow(line, cells);
    } else if (&line == &lines.back()) {
      warn(onWarning, {file_, line.number}, "the last row is cut short, and was left out");
    } else if (isTimeOnly(cells)) {
      if (!lines_.empty()) addRow(line, cells);
    } else if (!lines_.empty() || numbers >= kFewestNumbers) {
      fail({file_, line.number}, problem + "; mend or delete it");
    }
  }
  if (lines_.empty()) fail({file_}, "found no whole row of numbers");
}

void NumericTable::addRow(const TextLine& line, const Cells& cells) {
  lines_.push_back(line);
  for (std::size_t column = 0, word = 0; column < cellOf_.size(); ++column) {
    const auto cell = static_cast<std::size_t>(cellOf_[column]);
    word = column > 0 && cellOf_[column - 1] == cellOf_[column] ? word + 1 : 0;
    const std::optional<double> value =
        cell < cells.size() && word < cells[cell].size() ? valueOf(cells[cell][word]) : kBlank;
    values_.push_back(value.value_or(kBlank));
    isWord_.push_back(!value);
  }
}

double NumericTable::number(std::size_t row, int column) const {
  if (isWord_[row * cellOf_.size() + column]) {
    fail(where(row), fmt::format("\"{}\" in column {} is not a number; mend it, or leave it empty",
                                 text(row, column).substr(0, 40), cellOf(column) + 1));
  }
  return at(row, column);
}

std::string_view NumericTable::text(std::size_t row, int column) const {
  const Cells cells = splitRow(lines_[row].text, separator_, decimalComma_);
  const auto cell = static_cast<std::size_t>(cellOf(column));
  const auto word =
      static_cast<std::size_t>(column - (std::ranges::find(cellOf_, cellOf(column)) - cellOf_.begin()));
  return cell < cells.size() && word < cells[cell].size() ? cells[cell][word] : std::string_view();
}

}  // namespace gestura::impl::inline formats
