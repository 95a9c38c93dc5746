#include "formats/script/xml.hpp"

#include <fmt/core.h>

#include <pugixml.hpp>

#include <algorithm>
#include <new>

#include "core/text.hpp"
#include "formats/user_text.hpp"

namespace gestura::impl {
namespace {

class XmlReader {
 public:
  /// The parser's offsets count bytes of UTF-8.
  XmlReader(std::string_view text, const std::string& file, bool isLatin1) : file_(file) {
    std::size_t offset = 0;
    for (const char c : text) {
      if (c == '\n') lineEnds_.push_back(offset);
      offset += isLatin1 && static_cast<signed char>(c) < 0 ? 2 : 1;
    }
  }

  Location locate(std::ptrdiff_t offset) const {
    const auto before = std::ranges::lower_bound(lineEnds_, static_cast<std::size_t>(offset));
    return {file_, 1 + static_cast<int>(before - lineEnds_.begin())};
  }

  Markup read(pugi::xml_node node, int depth) const {
    Markup markup{.name = node.name(), .text = node.value(), .where = locate(node.offset_debug())};
    kElementDepthLimit.check(depth, markup.where, "the elements are nested too deeply, which");
    const auto requireUtf8 = [&](std::string_view text) {
      const std::size_t fault = firstFaultIn(text);
      if (fault != std::string_view::npos)
        fail({file_, markup.where.line + lineAt(text, fault) - 1}, kNotUtf8);
    };
    requireUtf8(markup.text);
    std::vector<std::string_view> names;
    for (const pugi::xml_attribute attribute : node.attributes()) {
      markup.attributes.push_back({attribute.name(), attribute.value()});
      names.emplace_back(attribute.name());
      kAttributeLimit.check(names.size(), markup.where);
      requireUtf8(markup.attributes.back().value);
    }
    std::ranges::sort(names);
    if (const auto twice = std::ranges::adjacent_find(names); twice != names.end())
      fail(markup.where, fmt::format("malformed XML: <{}> has two {} attributes", node.name(), *twice));
    for (const pugi::xml_node child : node.children()) markup.children.push_back(read(child, depth + 1));
    return markup;
  }

 private:
  const std::string& file_;
  std::vector<std::size_t> lineEnds_;
};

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
  const XmlReader reader(text, file, result.encoding == pugi::encoding_latin1);
  if (!result)
    fail(reader.locate(result.offset),
         fmt::format("malformed XML: {}; is a tag or a quote left open?", lowered(result.description())));
  return reader.read(document, 0);
}

std::string xmlText(const Markup& element, bool indented) {
  pugi::xml_document document;
  append(element, document);
  StringWriter writer;
  document.print(writer, "  ", indented ? pugi::format_indent : pugi::format_raw);
  return std::move(writer.text);
}

}  // namespace gestura::impl
