#include "formats/model/collada_text.hpp"

#include <fmt/core.h>
#include <pugixml.hpp>

#include <sstream>

#include "core/diagnostics.hpp"

namespace gestura::impl {

std::string tidyCollada(std::string_view bytes, const std::string& file) {
  pugi::xml_document document;
  const pugi::xml_parse_result result =
      document.load_buffer(bytes.data(), bytes.size(), pugi::parse_default | pugi::parse_trim_pcdata);
  if (!result)
    fail({file, lineAt(bytes, result.offset)}, fmt::format("malformed XML: {}", result.description()));

  for (const pugi::xpath_node& skin : document.select_nodes("/*/*/controller/skin[not(bind_shape_matrix)]")) {
    skin.node().prepend_child("bind_shape_matrix").text() = "1 0 0 0 0 1 0 0 0 0 1 0 0 0 0 1";
  }
  std::ostringstream text;
  document.save(text, "", pugi::format_raw);
  return text.str();
}

}  // namespace gestura::impl
