#include "formats/model/assimp/collada_text.hpp"

#include <fmt/core.h>
#include <pugixml.hpp>

#include <sstream>

#include "core/diagnostics.hpp"
#include "core/text.hpp"
#include "formats/model/assimp/collada_outline.hpp"

namespace gestura::impl::inline formats {
namespace {

using Element = pugi::xml_node;

double countOf(Element element) { return element.attribute("count").as_double(); }

/// The child of `parent` that a "#id" in `element`'s source attribute names. May be null.
Element sourceOf(Element element, Element parent) {
  const char* reference = element.attribute("source").value();
  return *reference == '#' ? parent.find_child_by_attribute("id", reference + 1) : Element();
}

bool accessorFits(Element accessor) {
  const Element array = sourceOf(accessor, accessor.parent().parent());
  const double needed = accessor.attribute("offset").as_double() +
                        countOf(accessor) * accessor.attribute("stride").as_double(1);
  return array.empty() || needed <= countOf(array);
}

/// Each weight is a pair of indices. A joint of -1 is the bind shape.
bool weightsFit(Element weights) {
  if (countOf(weights) != static_cast<double>(split(weights.child_value("vcount")).size())) return false;
  const std::vector<std::string_view> indices = split(weights.child_value("v"));
  for (const Element input : weights.children("input")) {
    const double limit =
        countOf(sourceOf(input, weights.parent()).child("technique_common").child("accessor"));
    for (std::size_t i = input.attribute("offset").as_uint(); i < indices.size(); i += 2) {
      if (parseNumber(indices[i]).value_or(limit) >= limit) return false;
    }
  }
  return true;
}

/// assimp trusts these counts, and crashes where they are wrong.
bool countsAgree(Element element) {
  const std::string_view name = element.name();
  if (name == "accessor") return accessorFits(element);
  if (name == "vertex_weights") return weightsFit(element);
  return (name != "triangles" && name != "polylist") || countOf(element) == 0 || !element.child("p").empty();
}

}  // namespace

std::string tidyCollada(std::string_view bytes, const std::string& file) {
  pugi::xml_document document;
  const pugi::xml_parse_result result =
      document.load_buffer(bytes.data(), bytes.size(), pugi::parse_default | pugi::parse_trim_pcdata);
  if (!result)
    fail({file, lineAt(bytes, result.offset)}, fmt::format("malformed XML: {}", result.description()));
  checkColladaOutline(document, file);

  for (const pugi::xpath_node& found : document.select_nodes("//*[@count]|//accessor|//vertex_weights")) {
    if (countOf(found.node()) <= static_cast<double>(bytes.size()) && countsAgree(found.node())) continue;
    fail({file, lineAt(bytes, found.node().offset_debug())},
         fmt::format("<{}> refers to more data than there is", found.node().name()));
  }
  for (const pugi::xpath_node& skin : document.select_nodes("/*/*/controller/skin[not(bind_shape_matrix)]")) {
    skin.node().prepend_child("bind_shape_matrix").text() = "1 0 0 0 0 1 0 0 0 0 1 0 0 0 0 1";
  }
  std::ostringstream text;
  document.save(text, "", pugi::format_raw);
  return text.str();
}

}  // namespace gestura::impl::inline formats
