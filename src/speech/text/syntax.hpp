#pragma once

#include <string>
#include <string_view>

/// How far the things reach that a sentence must not be cut within. Each length is 0 if the text does not
/// start with such a thing.
namespace gestura::impl::inline speech {

/// A "[" that is not closed within this many bytes, or on its line, never will be.
inline constexpr std::size_t kLongestTag = 300;

/// The rest of a text that may still be growing.
struct Lookahead {
  std::string_view text;
  mutable bool ranOut = false;  ///< Something has looked beyond it, so more text may change an answer.

  /// A line end, beyond the text.
  char operator[](std::size_t at) const {
    ranOut |= at >= text.size();
    return at < text.size() ? text[at] : '\n';
  }

  /// The first place from `at` on whose byte is not among `bytes`, within kLongestTag.
  std::size_t skip(std::string_view bytes, std::size_t at = 0) const;

  /// `wanted` is in lower case, and the text in any.
  bool has(std::string_view wanted, std::size_t at = 0) const;
};

inline bool isOneOf(char c, std::string_view bytes) { return bytes.find(c) != std::string_view::npos; }
inline bool isLowerCase(char c) { return c >= 'a' && c <= 'z'; }
inline bool isUpperCase(char c) { return c >= 'A' && c <= 'Z'; }
inline bool isLetter(char c) { return isLowerCase(c) || isUpperCase(c); }

/// From `open` to the `close` that matches it, on one line.
std::size_t enclosedLength(const Lookahead& text, char open, char close, std::size_t at = 0,
                           std::size_t most = kLongestTag);

/// Of a tag that is not closed: its name, and the attributes that follow.
std::size_t openTagLength(const Lookahead& text);

/// "[1]", "[2, 3]", "[^note]" or a task's "[x]".
bool isCitation(std::string_view bracket);

/// Of the "(address)" or "[reference]" that makes a link of the first `label` bytes, which are in brackets.
/// What follows a tag, as in "[BIG](really)", is none.
std::size_t linkTargetLength(const Lookahead& text, std::size_t label);

/// Of code, emphasis or a short parenthesis, with its marks.
std::size_t spanLength(const Lookahead& text);

/// Of one tag of HTML or SSML, from "<" to ">".
std::size_t elementLength(const Lookahead& text);

/// Of the number that opens an item, with its "." or ")" and a space.
std::size_t itemNumberLength(const Lookahead& text);

}  // namespace gestura::impl::inline speech
