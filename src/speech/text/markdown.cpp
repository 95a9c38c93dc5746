#include "speech/text/markdown.hpp"

#include <md4c.h>

#include <functional>
#include <new>

namespace gestura::impl::inline speech {
namespace {

struct MarkdownWalk {
  using Kind = MarkdownEvent::Kind;

  std::string_view text;
  std::vector<MarkdownEvent> events;
  std::vector<int> numbers;  ///< Of the next item of each open list, or -1 for bullets.

  static MarkdownWalk& of(void* walk) { return *static_cast<MarkdownWalk*>(walk); }

  int add(const MarkdownEvent& event) {
    events.push_back(event);
    return 0;
  }

  static int enterBlock(MD_BLOCKTYPE type, void* detail, void* self) {
    MarkdownWalk& walk = of(self);
    if (type == MD_BLOCK_UL) walk.numbers.push_back(-1);
    if (type == MD_BLOCK_OL)
      walk.numbers.push_back(static_cast<int>(static_cast<MD_BLOCK_OL_DETAIL*>(detail)->start));
    if (type == MD_BLOCK_LI && walk.numbers.back() >= 0)
      return walk.add({.kind = Kind::NumberedItem, .number = static_cast<unsigned>(walk.numbers.back()++)});
    return walk.add({type == MD_BLOCK_LI || type == MD_BLOCK_H ? Kind::Item : Kind::Block});
  }

  static int leaveBlock(MD_BLOCKTYPE type, void* /*detail*/, void* self) {
    if (type == MD_BLOCK_UL || type == MD_BLOCK_OL) of(self).numbers.pop_back();
    return of(self).add({Kind::Block});
  }

  static int enterSpan(MD_SPANTYPE type, void* /*detail*/, void* self) {
    if (type != MD_SPAN_EM && type != MD_SPAN_STRONG) return 0;
    return of(self).add({type == MD_SPAN_EM ? Kind::Emphasis : Kind::Strong});
  }

  static int leaveSpan(MD_SPANTYPE type, void* /*detail*/, void* self) {
    return type == MD_SPAN_EM || type == MD_SPAN_STRONG ? of(self).add({Kind::EmphasisEnd}) : 0;
  }

  static int takeText(MD_TEXTTYPE type, const MD_CHAR* first, MD_SIZE size, void* self) {
    MarkdownWalk& walk = of(self);
    // The only text that md4c makes up is white space in place of a line end.
    const std::less<const char*> precedes;
    if (precedes(first, walk.text.data()) || !precedes(first, walk.text.data() + walk.text.size()))
      return walk.add({Kind::LineEnd});
    const Kind kind = type == MD_TEXT_CODE     ? Kind::Code
                      : type == MD_TEXT_HTML   ? Kind::Html
                      : type == MD_TEXT_ENTITY ? Kind::Entity
                                               : Kind::Text;
    return walk.add({kind, static_cast<std::size_t>(first - walk.text.data()), size});
  }
};

}  // namespace

/// Never inlined, so that bindings/wasm/split.mjs can set it aside.
[[gnu::noinline, gnu::used]] std::vector<MarkdownEvent> parseMarkdown(std::string_view text) {
  const MD_PARSER parser{.flags = MD_FLAG_NOINDENTEDCODEBLOCKS | MD_FLAG_NOHTMLBLOCKS,
                         .enter_block = MarkdownWalk::enterBlock,
                         .leave_block = MarkdownWalk::leaveBlock,
                         .enter_span = MarkdownWalk::enterSpan,
                         .leave_span = MarkdownWalk::leaveSpan,
                         .text = MarkdownWalk::takeText};
  MarkdownWalk walk{text};
  if (md_parse(text.data(), static_cast<MD_SIZE>(text.size()), &parser, &walk) != 0) throw std::bad_alloc();
  return std::move(walk.events);
}

}  // namespace gestura::impl::inline speech
