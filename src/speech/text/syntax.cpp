#include "speech/text/syntax.hpp"

#include <algorithm>

#include "core/text.hpp"

namespace gestura::impl::inline speech {
namespace {

/// "https://…", "/help", "#top" or "guide.pdf", as opposed to words.
bool isAddress(std::string_view target) {
  target = target.substr(0, target.find(' '));
  for (std::size_t i = 0; i + 1 < target.size(); ++i) {
    if (isOneOf(target[i], ".:") && isLetter(target[i + 1])) return true;
  }
  return target.find_first_of("/#") != std::string_view::npos || target.starts_with("tel:");
}

}  // namespace

std::size_t Lookahead::skip(std::string_view bytes, std::size_t at) const {
  for (const std::size_t end = at + kLongestTag; at < end && isOneOf((*this)[at], bytes);) ++at;
  return at;
}

bool Lookahead::has(std::string_view wanted, std::size_t at) const {
  return std::ranges::all_of(wanted, [&](char c) {
    const char own = (*this)[at++];
    return c == (isUpperCase(own) ? own - 'A' + 'a' : own);
  });
}

std::size_t enclosedLength(const Lookahead& text, char open, char close, std::size_t at, std::size_t most) {
  if (text[at] != open) return 0;
  int depth = 0;
  for (std::size_t i = 0; i < most && text[at + i] != '\n'; ++i) {
    if (text[at + i] == open) ++depth;
    if (text[at + i] == close && --depth == 0) return i + 1;
  }
  return 0;
}

std::size_t openTagLength(const Lookahead& text) {
  std::size_t end = 1;
  while (end < kLongestTag && text[end] != '\n') ++end;
  while (end > 1 && (text[end] & 0xC0) == 0x80) --end;  // Not within a character.
  const std::string_view line = text.text.substr(0, end);
  std::size_t length = std::min(line.find_first_of(" \t"), line.size());
  for (const std::string_view part : split(line.substr(length))) {
    if (part.find('=') == std::string_view::npos) break;
    length = static_cast<std::size_t>(part.data() - line.data()) + part.size();
  }
  return length;
}

bool isCitation(std::string_view bracket) {
  return bracket.starts_with("[^") || bracket == "[x]" || bracket == "[X]" || bracket == "[ ]" ||
         (bracket.find_first_not_of("[0123456789,;-– ]") == std::string_view::npos &&
          std::ranges::any_of(bracket, isDigit));
}

std::size_t linkTargetLength(const Lookahead& text, std::size_t label) {
  constexpr std::size_t kLongestAddress = 2000;
  const std::string_view words = text.text.substr(0, label);
  const bool isProse = std::ranges::any_of(words, isLowerCase) && words.find('=') == std::string_view::npos;
  if (const std::size_t length = enclosedLength(text, '(', ')', label, kLongestAddress)) {
    const std::string_view target = text.text.substr(label, length);
    return isAddress(target) || (isProse && target.find(' ') == std::string_view::npos) ? length : 0;
  }
  const std::size_t length = isProse && !isCitation(words) ? enclosedLength(text, '[', ']', label) : 0;
  return length == 2 || isCitation(text.text.substr(label, length)) ? length : 0;
}

std::size_t spanLength(const Lookahead& text) {
  constexpr std::size_t kLongestAside = 100;
  const char mark = text[0];
  if (mark == '(') return enclosedLength(text, '(', ')', 0, kLongestAside);
  if (!isOneOf(mark, "*_`")) return 0;
  const std::size_t run = text.skip({&mark, 1});
  if (mark != '`' && text[run] == ' ') return 0;
  for (std::size_t at = run; at < kLongestTag && text[at] != '\n'; ++at) {
    if (text[at] != mark) continue;
    const std::size_t end = text.skip({&mark, 1}, at);
    if (end - at >= run && (mark == '`' || text[at - 1] != ' ')) return end;
    at = end - 1;
  }
  return 0;
}

std::size_t elementLength(const Lookahead& text) {
  const bool isNamed = text[0] == '<' && isLetter(text[text[1] == '/' ? 2 : 1]);
  return isNamed ? enclosedLength(text, '<', '>') : 0;
}

std::size_t itemNumberLength(const Lookahead& text) {
  const std::size_t digits = text.skip("0123456789");
  const bool isItem = digits > 0 && digits <= 2 && isOneOf(text[digits], ".)") && text[digits + 1] == ' ';
  return isItem ? digits + 2 : 0;
}

}  // namespace gestura::impl::inline speech
