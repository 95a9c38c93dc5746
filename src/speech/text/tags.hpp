#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/diagnostics.hpp"

namespace gestura::impl::inline speech {

/// A "[" that is not closed within this many bytes, or on its line, never will be.
inline constexpr std::size_t kLongestTag = 300;

/// "[POINT left target=door]" has the words POINT and left, and one attribute. A word in quotes may hold
/// spaces and punctuation.
struct Tag {
  std::string written;
  std::vector<std::string> words;
  std::vector<std::pair<std::string, std::string>> attributes;  ///< Their names are in lower case.
  std::size_t offset = 0;                                       ///< In the spoken text.
  Location where;
};

/// Bytes of the spoken text, from `first` up to `last`.
struct TextRange {
  std::size_t first = 0;
  std::size_t last = 0;
};

/// Where an item of a numbered list starts in the spoken text.
struct ListItem {
  std::size_t offset = 0;
  int number = 1;
};

struct TaggedText {
  std::string spoken;      ///< Without tags or Markdown's emphasis, and with single spaces.
  std::string forService;  ///< The same, with the tags that pass through.
  std::vector<Tag> tags;   ///< The others.
  std::vector<TextRange> emphasised;
  std::vector<ListItem> items;
};

/// `name` as it must be written in a tag: in quotes, if its words alone would not give it back.
std::string nameInTag(std::string_view name);

/// `passed` names the tags of a speech service, in any case and with or without brackets.
TaggedText splitTags(std::string_view text, std::span<const std::string> passed, const Location& start,
                     const WarningHandler& warnings);

}  // namespace gestura::impl::inline speech
