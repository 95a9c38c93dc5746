#pragma once

#include <pugixml.hpp>

#include <string>
#include <string_view>

namespace gestura::impl::inline formats {

struct XmlFault {
  std::size_t offset = 0;
  std::string cause;
};

/// Where the mistake in `text` was made, which may be long before the parser notices it. `parsed` is what the
/// parser had built by then.
XmlFault explainFault(std::string_view text, const pugi::xml_document& parsed,
                      const pugi::xml_parse_result& result);

}  // namespace gestura::impl::inline formats
