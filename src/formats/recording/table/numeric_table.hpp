#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/diagnostics.hpp"

namespace gestura::impl::inline formats {

struct TextLine {
  int number = 0;
  std::string_view text;
};

/// Gives the lines that are not blank, however they end.
class FilledLines {
 public:
  explicit FilledLines(std::string_view text) : text_(text) {}

  std::optional<TextLine> next();

 private:
  std::string_view text_;
  int number_ = 0;
};

/// A wide table of numbers, or an ARFF file. A cell may hold several numbers, as in "x y z;x y z": each of
/// them is a column. The text outlives the table.
class NumericTable {
 public:
  /// Passes over titles, comments and footers. Throws Error if there is no table or a row is damaged.
  NumericTable(std::string_view text, std::string file, const WarningHandler& onWarning);

  int width() const { return static_cast<int>(cellOf_.size()); }
  std::size_t height() const { return lines_.size(); }
  int cellOf(int column) const { return cellOf_[column]; }

  /// Of each column, or empty without a header. A name over a cell of three numbers gains x, y and z.
  const std::vector<std::string>& names() const { return names_; }

  /// NaN stands for a blank or a word. Times of day are seconds, and tracking states in words are 0, 1 or 2.
  double at(std::size_t row, int column) const { return values_[row * cellOf_.size() + column]; }

  /// Like `at`, but throws Error for a word.
  double number(std::size_t row, int column) const;

  /// As written, so that a 64-bit id keeps its digits.
  std::string_view text(std::size_t row, int column) const;

  const std::string& file() const { return file_; }
  Location where(std::size_t row) const { return {file_, lines_[row].number}; }

 private:
  void addRow(const TextLine& line, const std::vector<std::vector<std::string_view>>& cells);

  std::string file_;
  char separator_ = ' ';
  bool decimalComma_ = false;
  std::vector<int> cellOf_;
  std::vector<std::string> names_;
  std::vector<TextLine> lines_;
  std::vector<double> values_;
  std::vector<bool> isWord_;
};

}  // namespace gestura::impl::inline formats
