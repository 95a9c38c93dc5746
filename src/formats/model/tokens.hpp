#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>

#include "core/limits.hpp"
#include "core/math.hpp"

namespace gestura::impl::inline formats {

/// A cursor over words, braces, quoted strings and numbers, with # comments. Keywords match in any case.
/// Each `what` names the thing expected, for the message if it is not there.
class Tokens {
 public:
  /// `bytes` must outlive this object and the views that it returns.
  Tokens(std::string_view bytes, std::string file);

  bool atEnd();
  bool atLineEnd();
  bool atNumber();
  bool peek(std::string_view keyword);
  bool accept(std::string_view keyword);
  void expect(std::string_view keyword);

  /// Without its quotes, if it has any.
  std::string_view word(std::string_view what);

  /// The rest of the line, trimmed, up to any of `stops`. May be empty.
  std::string_view restOfLine(std::string_view stops = "");

  double preciseNumber(std::string_view what);
  float number(std::string_view what) { return static_cast<float>(preciseNumber(what)); }

  /// As `number` for each, but several times as fast.
  void numbers(std::span<float> values, std::string_view what);

  Vec3 vector(std::string_view what);
  std::size_t count(std::string_view what);

  /// Where the next token starts. Cheap, unlike `locate`.
  std::size_t offset();
  std::string_view since(std::size_t offset) const { return text_.substr(offset, cursor_ - offset); }
  Location locate(std::size_t offset);
  std::size_t bytesLeft() const { return text_.size() - cursor_; }

  /// An error on the line of the token that was read last.
  [[noreturn]] void reject(std::string_view cause);

  /// Such an error, if `amount` is past `limit`.
  void check(const Limit& limit, double amount, std::string_view subject = "this");

  /// An error that quotes the next token, or says that the file is truncated.
  [[noreturn]] void expected(std::string_view what);

 private:
  void skipBlanks();
  std::size_t wordEnd() const;

  std::string file_;
  std::string_view text_;
  std::size_t cursor_ = 0;
  std::size_t lastToken_ = 0;
  std::size_t lastBlank_ = 0;  ///< Any run of digits before it ends within the text.

  // Where `locate` got to, so that many warnings do not each count from the start.
  std::size_t counted_ = 0;
  int line_ = 1;
};

}  // namespace gestura::impl::inline formats
