#include "formats/script/xml.hpp"

#include <fmt/core.h>

#include <pugixml.hpp>

#include <algorithm>
#include <new>

#include "core/text.hpp"
#include "formats/script/xml_fault.hpp"
#include "formats/user_text.hpp"

namespace gestura::impl::inline formats {
namespace {

class XmlReader {
 public:
  XmlReader(std::string_view text, const std::string& file) : file_(file) {
    for (std::size_t at = 0; at < text.size(); ++at) {
      if (text[at] == '\n' || (text[at] == '\r' && !text.substr(at).starts_with("\r\n")))
        lineEnds_.push_back(at);
    }
  }

  int lineOf(std::ptrdiff_t offset) const {
    const auto before = std::ranges::lower_bound(lineEnds_, static_cast<std::size_t>(offset));
    return 1 + static_cast<int>(before - lineEnds_.begin());
  }

  Markup read(pugi::xml_node node, int depth) const {
    Markup markup{.name = node.name(), .text = node.value(), .where = {file_, lineOf(node.offset_debug())}};
    kElementDepthLimit.check(depth, markup.where, "the elements are nested too deeply, which");
    const auto requireUtf8 = [&](std::string_view text, int line) {
      const std::size_t fault = firstFaultIn(text);
      if (fault != std::string_view::npos) fail({file_, line + lineAt(text, fault) - 1}, kNotUtf8);
    };
    requireUtf8(markup.text, markup.where.line);
    std::vector<std::pair<std::string_view, int>> names;
    for (const pugi::xml_attribute attribute : node.attributes()) {
      // Names stay where they were in the parser's copy of the text.
      const int line = lineOf(node.offset_debug() + (attribute.name() - node.name()));
      markup.attributes.push_back({.name = attribute.name(), .value = attribute.value(), .line = line});
      names.emplace_back(attribute.name(), line);
      kAttributeLimit.check(names.size(), markup.where);
      requireUtf8(markup.attributes.back().value, line);
    }
    std::ranges::sort(names);
    const auto twice = std::ranges::adjacent_find(names, {}, [](const auto& name) { return name.first; });
    if (twice != names.end())
      fail({file_, twice[1].second},
           fmt::format("malformed XML: <{}> has two {} attributes", node.name(), twice->first));
    for (const pugi::xml_node child : node.children()) markup.children.push_back(read(child, depth + 1));
    return markup;
  }

 private:
  const std::string& file_;
  std::vector<std::size_t> lineEnds_;
};

/// The parser's offsets count bytes of UTF-8, in which each letter of Latin-1 beyond ASCII takes two.
std::string withWidthsOfUtf8(std::string_view latin1) {
  std::string text;
  for (const char c : latin1) text += static_cast<signed char>(c) < 0 ? std::string("__") : std::string(1, c);
  return text;
}

std::size_t startTagsIn(std::string_view text) {
  std::size_t count = 0;
  for (std::size_t i = 0; i + 1 < text.size(); ++i) count += text[i] == '<' && text[i + 1] != '/' ? 1 : 0;
  return count;
}

void append(const Markup& markup, pugi::xml_node parent) {
  if (markup.name.empty()) {
    parent.append_child(pugi::node_pcdata).set_value(legible(markup.text).c_str());
    return;
  }
  pugi::xml_node node = parent.append_child(markup.name.c_str());
  for (const Markup::Attribute& attribute : markup.attributes)
    node.append_attribute(attribute.name.c_str()) = legible(attribute.value).c_str();
  for (const Markup& child : markup.children) append(child, node);
}

struct StringWriter final : pugi::xml_writer {
  std::string text;
  void write(const void* data, std::size_t size) override {
    text.append(static_cast<const char*>(data), size);
  }
};

}  // namespace

Markup parseXml(std::string_view text, const std::string& file) {
  kElementLimit.check(startTagsIn(text), {file}, "the script");
  pugi::xml_document document;
  const pugi::xml_parse_result result = document.load_buffer(
      text.data(), text.size(), pugi::parse_default | pugi::parse_fragment | pugi::parse_ws_pcdata,
      // Text that has been converted often keeps its old declaration.
      firstFaultIn(text) == std::string_view::npos ? pugi::encoding_utf8 : pugi::encoding_auto);
  if (result.status == pugi::status_out_of_memory) throw std::bad_alloc();
  const bool isLatin1 = result.encoding == pugi::encoding_latin1;
  const std::string widened = isLatin1 ? withWidthsOfUtf8(text) : "";
  if (isLatin1) text = widened;
  const XmlReader reader(text, file);
  if (!result) {
    const XmlFault fault = explainFault(text, document, result);
    fail({file, reader.lineOf(static_cast<std::ptrdiff_t>(fault.offset))},
         "malformed XML: " + legible(fault.cause));
  }
  return reader.read(document, 0);
}

std::string xmlText(const Markup& element, bool indented) {
  pugi::xml_document document;
  append(element, document);
  StringWriter writer;
  document.print(writer, "  ", indented ? pugi::format_indent : pugi::format_raw);
  return std::move(writer.text);
}

}  // namespace gestura::impl::inline formats
