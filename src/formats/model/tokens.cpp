#include "formats/model/tokens.hpp"

#include <fast_float/fast_float.h>
#include <fmt/core.h>

#include <array>
#include <charconv>
#include <cstdint>
#include <limits>

#include "core/text.hpp"
#include "formats/file.hpp"
#include "formats/model/limits.hpp"
#include "formats/user_text.hpp"

namespace gestura::impl::inline formats {
namespace {

/// Control characters count, as old tools end a file with NUL or Ctrl-Z.
bool isBlank(char c) { return static_cast<unsigned char>(c) <= ' '; }
bool isLineBreak(char c) { return c == '\n' || c == '\r'; }
bool isBrace(char c) { return c == '{' || c == '}'; }
bool isWordPart(char c) { return isDigit(c) || c == '_' || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }
bool endsNumber(char c) { return isBlank(c) || isBrace(c) || c == '#' || c == ';'; }

const char* appendDigits(const char* next, std::uint64_t& digits) {
  for (; isDigit(*next); ++next) digits = 10 * digits + static_cast<unsigned>(*next - '0');
  return next;
}

/// Reads a number such as -12.5 that a blank follows, and gives its end. Null for any other form.
const char* readPlainDecimal(const char* first, float& value) {
  // A double holds these and any 15 digits exactly, so their quotient is rounded correctly.
  static constexpr std::array<double, 16> kTens{1e0, 1e1, 1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                                1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15};
  static constexpr std::array<float, 2> kSigns{1, -1};
  const std::size_t minus = *first == '-' ? 1 : 0;
  std::uint64_t digits = 0;
  const char* point = appendDigits(first + minus, digits);
  const char* fraction = *point == '.' ? point + 1 : point;
  const char* end = appendDigits(fraction, digits);
  const std::ptrdiff_t count = (point - first - minus) + (end - fraction);
  if (count == 0 || count >= std::ssize(kTens) || !isBlank(*end)) return nullptr;
  const auto whole = static_cast<double>(static_cast<std::int64_t>(digits));
  value = kSigns[minus] * static_cast<float>(whole / kTens[end - fraction]);
  return end;
}

}  // namespace

Tokens::Tokens(std::string_view bytes, std::string file)
    : file_(std::move(file)), text_(asText(bytes, file_)) {
  if (atEnd()) fail({file_, 1}, "the file is empty");
  lastBlank_ = text_.size() - 1;
  while (lastBlank_ > 0 && !isBlank(text_[lastBlank_])) --lastBlank_;
}

void Tokens::skipBlanks() {
  while (cursor_ < text_.size()) {
    if (text_[cursor_] == '#') {
      cursor_ = std::min(text_.find_first_of("\r\n", cursor_), text_.size());
    } else if (isBlank(text_[cursor_])) {
      ++cursor_;
    } else {
      return;
    }
  }
}

std::size_t Tokens::wordEnd() const {
  if (isBrace(text_[cursor_])) return cursor_ + 1;
  std::size_t end = cursor_;
  while (end < text_.size() && !isBlank(text_[end]) && !isBrace(text_[end])) ++end;
  return end;
}

std::size_t Tokens::offset() {
  skipBlanks();
  return cursor_;
}

bool Tokens::atEnd() { return offset() == text_.size(); }

bool Tokens::atLineEnd() {
  std::size_t at = cursor_;
  while (at < text_.size() && isBlank(text_[at]) && !isLineBreak(text_[at])) ++at;
  return at == text_.size() || isLineBreak(text_[at]) || text_[at] == '#';
}

bool Tokens::atNumber() {
  if (atEnd()) return false;
  const char first = text_[cursor_];
  return isDigit(first) || first == '-' || first == '+' || first == '.';
}

bool Tokens::peek(std::string_view keyword) {
  if (!sameIgnoringCase(text_.substr(offset(), keyword.size()), keyword)) return false;
  const std::size_t end = cursor_ + keyword.size();
  return end == text_.size() || !isWordPart(keyword.back()) || !isWordPart(text_[end]);
}

bool Tokens::accept(std::string_view keyword) {
  if (!peek(keyword)) return false;
  lastToken_ = cursor_;
  cursor_ += keyword.size();
  return true;
}

void Tokens::expect(std::string_view keyword) {
  if (!accept(keyword)) expected(fmt::format("\"{}\"", keyword));
}

std::string_view Tokens::word(std::string_view what) {
  if (atEnd()) expected(what);
  lastToken_ = cursor_;
  if (text_[cursor_] != '"') {
    cursor_ = wordEnd();
    return text_.substr(lastToken_, cursor_ - lastToken_);
  }
  const std::size_t close = text_.find_first_of("\"\n", cursor_ + 1);
  if (close == std::string_view::npos || text_[close] != '"') reject("a closing quote is missing");
  cursor_ = close + 1;
  return text_.substr(lastToken_ + 1, close - lastToken_ - 1);
}

std::string_view Tokens::restOfLine(std::string_view stops) {
  lastToken_ = cursor_;
  while (cursor_ < text_.size() && !isLineBreak(text_[cursor_]) &&
         stops.find(text_[cursor_]) == std::string_view::npos) {
    ++cursor_;
  }
  return trimmed(text_.substr(lastToken_, cursor_ - lastToken_));
}

double Tokens::preciseNumber(std::string_view what) {
  const char* first = text_.data() + offset();
  const char* last = text_.data() + text_.size();
  if (first != last && *first == '+') ++first;
  double value = 0;
  const auto [end, problem] = fast_float::from_chars(first, last, value);
  if (problem != std::errc() || (end != last && !endsNumber(*end)) || !isSane(value)) expected(what);
  lastToken_ = cursor_;
  cursor_ = static_cast<std::size_t>(end - text_.data());
  return value;
}

void Tokens::numbers(std::span<float> values, std::string_view what) {
  const char* text = text_.data();
  const char* last = text + lastBlank_;
  for (float& value : values) {
    const char* first = text + cursor_;
    while (first < last && isBlank(*first)) ++first;
    if (const char* end = first < last ? readPlainDecimal(first, value) : nullptr) {
      lastToken_ = static_cast<std::size_t>(first - text);
      cursor_ = static_cast<std::size_t>(end - text);
    } else {
      value = number(what);
    }
  }
}

Vec3 Tokens::vector(std::string_view what) { return Vec3{number(what), number(what), number(what)}; }

std::size_t Tokens::count(std::string_view what) {
  const char* last = text_.data() + text_.size();
  std::size_t value = std::numeric_limits<std::size_t>::max();  // Stays if the number is larger still.
  const auto [end, problem] = std::from_chars(text_.data() + offset(), last, value);
  if (problem == std::errc::invalid_argument || (end != last && !endsNumber(*end))) expected(what);
  lastToken_ = cursor_;
  cursor_ = static_cast<std::size_t>(end - text_.data());
  return value;
}

Location Tokens::locate(std::size_t offset) {
  if (offset < counted_) return {file_, lineAt(text_, offset)};
  line_ += lineAt(text_.substr(counted_), offset - counted_) - 1;
  counted_ = offset;
  return {file_, line_};
}

void Tokens::reject(std::string_view cause) { fail(locate(lastToken_), cause); }

void Tokens::check(const Limit& limit, double amount, std::string_view subject) {
  if (!limit.allows(amount)) limit.refuse(locate(lastToken_), subject);
}

void Tokens::expected(std::string_view what) {
  if (atEnd()) reject(fmt::format("the file is truncated: it ends before {}", what));
  constexpr std::size_t kLongestQuote = 40;
  const std::string_view found = text_.substr(cursor_, std::min(wordEnd() - cursor_, kLongestQuote));
  fail(locate(cursor_), fmt::format("expected {}, found \"{}\"", what, legible(found)));
}

}  // namespace gestura::impl::inline formats
