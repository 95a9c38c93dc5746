#include "speech/text/tags.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/limits.hpp"
#include "core/text.hpp"
#include "speech/text/words.hpp"

namespace gestura::impl::inline speech {
namespace {

constexpr std::string_view kSpaces = " \t\r\n";
constexpr std::string_view kAfterWord = " \t,;:=";

bool isSpace(char c) { return kSpaces.find(c) != std::string_view::npos; }

/// Takes what comes before any of `ends`, and the spaces after it.
std::string_view takeUntil(std::string_view& text, std::string_view ends) {
  const std::string_view taken = text.substr(0, text.find_first_of(ends));
  text = trimmed(text.substr(taken.size()));
  return taken;
}

bool startsWithQuote(std::string_view text) { return text.starts_with('"') || text.starts_with('\''); }

std::string_view takeValue(std::string_view& text) {
  if (!startsWithQuote(text)) {
    const std::string_view value = takeUntil(text, kSpaces);
    return value.substr(0, value.find_last_not_of(",;") + 1);
  }
  const std::size_t close = std::min(text.find(text[0], 1), text.size());
  const std::string_view value = text.substr(1, close - 1);
  text = trimmed(text.substr(std::min(close + 1, text.size())));
  return value;
}

std::string_view insideOf(std::string_view tag) {
  const std::size_t first = std::min(tag.find_first_not_of("[ \t"), tag.size());
  tag.remove_prefix(first);
  return tag.substr(0, tag.find_last_not_of("] \t") + 1);
}

Tag readTag(std::string_view written) {
  Tag tag{std::string(written)};
  for (std::string_view rest = insideOf(written); !rest.empty();) {
    if (startsWithQuote(rest) && rest.find(rest[0], 1) != std::string_view::npos) {
      tag.words.emplace_back(takeValue(rest));
      continue;
    }
    const std::string_view name = takeUntil(rest, kAfterWord);
    if (rest.starts_with('=')) {
      rest = trimmed(rest.substr(1));
      tag.attributes.emplace_back(lowered(name), takeValue(rest));
    } else if (name.empty()) {
      rest = trimmed(rest.substr(std::min<std::size_t>(1, rest.size())));
    } else {
      tag.words.emplace_back(name);
    }
  }
  return tag;
}

/// The length of the tag that `text` starts with, or 0 if it is not closed.
std::size_t closedLength(std::string_view text) {
  int depth = 0;
  for (std::size_t i = 0; i < std::min(text.size(), kLongestTag) && text[i] != '\n'; ++i) {
    if (text[i] == '[') ++depth;
    if (text[i] == ']' && --depth == 0) return i + 1;
  }
  return 0;
}

/// Of a tag that is not closed: its name, and the attributes that follow.
std::size_t openLength(std::string_view text) {
  std::size_t end = std::min(text.size(), kLongestTag);
  while (end > 1 && end < text.size() && (text[end] & 0xC0) == 0x80) --end;  // Not within a character.
  text = text.substr(0, end);
  std::size_t length = std::min(text.find_first_of(kSpaces), text.size());
  for (const std::string_view part : split(text.substr(length))) {
    if (part.find('=') == std::string_view::npos) break;
    length = static_cast<std::size_t>(part.data() - text.data()) + part.size();
  }
  return length;
}

/// Appends text, keeping line ends but no run of spaces, and no space that a removed tag has left before
/// a comma or a stop.
class Writer {
 public:
  void add(std::string_view piece) {
    if (isSpace(piece[0])) {
      if (text_.empty()) return;
      if (piece[0] == '\n' && text_.ends_with(' ')) text_.pop_back();
      if (piece[0] == '\n' || !isSpace(text_.back())) text_ += piece[0] == '\n' ? '\n' : ' ';
      return;
    }
    if (afterTag_ && !text_.empty()) {
      const char32_t code = codePointAt(piece, 0).code;
      if (std::string_view(",.;:!?").find(piece[0]) != std::string_view::npos) {
        if (text_.ends_with(' ')) text_.pop_back();
      } else if (isSpoken(code) && !isUnspaced(code) && !isSpace(text_.back())) {
        text_ += ' ';
      }
    }
    afterTag_ = false;
    text_ += piece;
  }

  void skipTag() { afterTag_ = true; }
  std::size_t size() const { return text_.size(); }
  std::string text() const { return std::string(trimmed(text_)); }

 private:
  std::string text_;
  bool afterTag_ = false;
};

/// Markdown's marks of emphasis, code and headings, as opposed to the "*" of "2 * 3" or of a list.
bool isMarkup(std::string_view text, std::size_t at) {
  const char before = at > 0 ? text[at - 1] : '\n';
  const char after = at + 1 < text.size() ? text[at + 1] : ' ';
  if (text[at] == '#') return (before == '\n' || before == '#') && (after == ' ' || after == '#');
  return text[at] == '`' || (text[at] == '*' && !(isSpace(before) && isSpace(after)));
}

}  // namespace

std::string nameInTag(std::string_view name) {
  std::string plain(name);
  if (joined(readTag(plain).words, " ") == name) return plain;
  const char quote = name.find('"') == std::string_view::npos ? '"' : '\'';
  return quote + plain + quote;
}

TaggedText splitTags(std::string_view text, std::span<const std::string> passed, const Location& start,
                     const WarningHandler& warnings) {
  std::vector<Tag> tags;
  Writer spoken;
  Writer forService;
  Location where = start;
  std::size_t opened = 0;
  for (std::size_t at = 0; at < text.size();) {
    if (text[at] != '[') {
      const std::size_t size = text.substr(at).starts_with("\r\n") ? 2 : codePointAt(text, at).size;
      const std::string_view character = text[at] == '\r' ? "\n" : text.substr(at, size);
      if (character == "\n" && where.line > 0) ++where.line;
      if (!isMarkup(text, at)) {
        spoken.add(character);
        forService.add(character);
      }
      at += size;
      continue;
    }
    kTagLimit.check(++opened, where, "the text");
    const std::size_t closed = closedLength(text.substr(at));
    const std::string_view written = text.substr(at, closed > 0 ? closed : openLength(text.substr(at)));
    const auto names = [&](const std::string& name) {
      return sameIgnoringCase(insideOf(name), insideOf(written));
    };
    at += written.size();
    spoken.skipTag();
    if (closed > 0 && std::ranges::any_of(passed, names)) {
      forService.add(written);
      continue;
    }
    forService.skipTag();
    if (closed == 0) {
      warn(warnings, where, fmt::format("the tag \"{}\" is left out; close it with ]", written));
      continue;
    }
    Tag& tag = tags.emplace_back(readTag(written));
    tag.offset = spoken.size();
    tag.where = where;
  }
  return {spoken.text(), forService.text(), std::move(tags)};
}

}  // namespace gestura::impl::inline speech
