#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/diagnostics.hpp"

namespace gestura::impl::inline speech {

class StageDirections;

/// "[POINT left target=door]" has the words POINT and left, and one attribute. A word in quotes may hold
/// spaces and punctuation.
struct Tag {
  std::string written;
  std::vector<std::string> words;
  std::vector<std::pair<std::string, std::string>> attributes;  ///< Their names are in lower case.
  std::size_t offset = 0;                                       ///< In the spoken text.
  Location where;
  bool isOptional = false;  ///< It may be no tag at all, as "[1]" is, so it gives no warning.
  bool isImplied = false;   ///< By a stage direction or an emoji. Such a one is optional too.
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
  std::string spoken;      ///< Without tags or markup, and with single spaces.
  std::string forService;  ///< The same, with the tags that pass through.
  std::vector<Tag> tags;   ///< The others.
  std::vector<TextRange> emphasised;
  std::vector<ListItem> items;
  bool acts = false;   ///< It has a stage direction or an emoji, even one that gives no tag.
  std::string script;  ///< One that stood in a fence. Only a stream gives it, and then with nothing else.
};

/// `written` has its brackets.
Tag readTag(std::string_view written);

/// `names` are in any case, and with or without brackets.
bool isAmong(std::string_view written, std::span<const std::string> names);

/// `name` as it must be written in a tag: in quotes, if its words alone would not give it back.
std::string nameInTag(std::string_view name);

/// Takes a whole text apart, as a TextReader does a stream. `passed` names the tags of a speech service.
TaggedText splitTags(std::string_view text, std::span<const std::string> passed, const Location& start,
                     const WarningHandler& warnings, const StageDirections* directions = nullptr);

}  // namespace gestura::impl::inline speech
