#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace gestura::impl::inline speech {

/// One step through a text in Markdown.
struct MarkdownEvent {
  enum class Kind : std::uint8_t {
    Text,
    Code,
    Html,
    Entity,
    LineEnd,
    Block,  ///< One begins or ends.
    Item,   ///< A heading or an item without a number begins.
    NumberedItem,
    Emphasis,
    Strong,
    EmphasisEnd,  ///< Of either.
  };

  Kind kind = Kind::Text;
  std::size_t offset = 0;  ///< The first four kinds have these bytes of the text.
  std::size_t size = 0;
  unsigned number = 0;  ///< Of a NumberedItem.
};

/// CommonMark, except that indented lines and those that start with HTML are ordinary text.
std::vector<MarkdownEvent> parseMarkdown(std::string_view text);

}  // namespace gestura::impl::inline speech
