#include "formats/script/xml_fault.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/text.hpp"

namespace gestura::impl::inline formats {
namespace {

constexpr std::size_t kNowhere = std::string_view::npos;

std::string_view nameAt(std::string_view text, std::size_t offset) {
  constexpr std::size_t kLongest = 100;
  const std::string_view rest = text.substr(std::min(offset, text.size()), kLongest);
  return rest.substr(0, rest.find_first_of(" \t\r\n/<>=\"'"));
}

pugi::xml_node lastNode(pugi::xml_node node) {
  while (!node.last_child().empty()) node = node.last_child();
  return node;
}

std::size_t offsetOf(pugi::xml_node node) {
  return static_cast<std::size_t>(std::max<std::ptrdiff_t>(node.offset_debug(), 0));
}

XmlFault notClosed(std::string_view text, std::size_t offset) {
  return {offset,
          fmt::format(R"(<{0}> is not closed; end it with "/>", or add </{0}>)", nameAt(text, offset))};
}

/// `offset` is that of an end tag's name, or else the text has ended.
XmlFault explainMismatch(std::string_view text, std::size_t offset) {
  const bool isAtEndTag = text.substr(0, offset).ends_with("</");
  // An element that is added at that place shows which ones are open.
  const std::string probe = std::string(text.substr(0, isAtEndTag ? offset - 2 : kNowhere)) + "<x/>\n";
  pugi::xml_document document;
  document.load_buffer(probe.data(), probe.size(), pugi::parse_default | pugi::parse_fragment,
                       pugi::encoding_utf8);
  const pugi::xml_node innermost = lastNode(document).parent();
  if (!isAtEndTag) return notClosed(text, offsetOf(innermost));

  const std::string_view name = nameAt(text, offset);
  for (pugi::xml_node open = innermost; open.type() == pugi::node_element; open = open.parent()) {
    if (open.parent().type() == pugi::node_element && open.parent().name() == name)
      return notClosed(text, offsetOf(open));
  }
  const std::string hint = innermost.type() == pugi::node_element
                               ? fmt::format("; the open one is <{}>", nameAt(text, offsetOf(innermost)))
                               : "";
  return {offset, fmt::format("</{}> closes no element{}", name, hint)};
}

/// Of the start tag of `element`, in which the parser stopped at `stop`.
XmlFault explainStartTag(std::string_view text, pugi::xml_node element, std::size_t stop,
                         bool isInAttribute) {
  const std::size_t start = offsetOf(element);
  const std::string_view name = nameAt(text, start);
  std::size_t at = text.find_first_of("\"'<>", start);
  for (; at <= stop && (text[at] == '"' || text[at] == '\''); at = text.find_first_of("\"'<>", at + 1)) {
    // A quote that is left open runs on to the next attribute's, or into another tag.
    const std::size_t close = text.find(text[at], at + 1);
    const std::string_view value = text.substr(at, close - at);
    if (close == kNowhere || value.find('<') != kNowhere || trimmed(value).ends_with('='))
      return {at, fmt::format("a value in <{}> has no closing quote", name)};
    at = close;
  }
  if (at == kNowhere || (text[at] == '<' && at <= stop + 1))
    return {start, fmt::format(R"(<{} is not closed; end it with ">" or "/>")", name)};
  return {isInAttribute ? start + (element.last_attribute().name() - element.name()) : stop,
          fmt::format(R"(an attribute of <{}> is not written as name="value")", name)};
}

/// The first `open` after the last `close`.
XmlFault explainUnended(std::string_view text, std::string_view open, std::string_view close,
                        std::size_t stop) {
  const std::size_t lastClose = text.rfind(close, stop);
  return {std::min(text.find(open, lastClose == kNowhere ? 0 : lastClose), stop),
          fmt::format(R"("{}" is not closed; end it with "{}")", open, close)};
}

}  // namespace

XmlFault explainFault(std::string_view text, const pugi::xml_document& parsed,
                      const pugi::xml_parse_result& result) {
  const std::size_t stop = std::min(static_cast<std::size_t>(result.offset), text.size());
  switch (result.status) {
    case pugi::status_end_element_mismatch:
      return explainMismatch(text, stop);
    case pugi::status_bad_start_element:
    case pugi::status_bad_attribute:
      return explainStartTag(text, lastNode(parsed), stop, result.status == pugi::status_bad_attribute);
    case pugi::status_bad_end_element: {
      const std::size_t start = std::min(text.substr(0, stop).rfind("</"), stop);
      return {start, fmt::format(R"(</{} is not closed; end it with ">")", nameAt(text, start + 2))};
    }
    case pugi::status_bad_comment:
      return explainUnended(text, "<!--", "-->", stop);
    case pugi::status_bad_cdata:
      return explainUnended(text, "<![CDATA[", "]]>", stop);
    case pugi::status_bad_pi:
      return explainUnended(text, "<?", "?>", stop);
    case pugi::status_unrecognized_tag:
      return {stop, R"("<" begins no tag; in text, write it as &lt;)"};
    default:
      return {stop, lowered(result.description())};
  }
}

}  // namespace gestura::impl::inline formats
