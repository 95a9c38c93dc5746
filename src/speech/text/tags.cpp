#include "speech/text/tags.hpp"

#include <algorithm>

#include "core/text.hpp"

namespace gestura::impl::inline speech {
namespace {

constexpr std::string_view kSpaces = " \t\r\n";
constexpr std::string_view kAfterWord = " \t,;:=";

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
  return tag.substr(0, tag.find_last_not_of("] \t\\") + 1);
}

}  // namespace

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

std::string nameInTag(std::string_view name) {
  std::string plain(name);
  if (joined(readTag(plain).words, " ") == name) return plain;
  const char quote = name.find('"') == std::string_view::npos ? '"' : '\'';
  return quote + plain + quote;
}

bool isAmong(std::string_view written, std::span<const std::string> names) {
  return std::ranges::any_of(
      names, [&](const std::string& name) { return sameIgnoringCase(insideOf(name), insideOf(written)); });
}

}  // namespace gestura::impl::inline speech
