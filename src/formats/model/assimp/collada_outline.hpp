#pragma once

#include <pugixml.hpp>

#include <string>

namespace gestura::impl::inline formats {

/// Throws Error if the document is nested past the limits, or if its nodes, controllers or parameters refer
/// to each other in a cycle: assimp would overflow the stack or never finish.
void checkColladaOutline(pugi::xml_node document, const std::string& file);

}  // namespace gestura::impl::inline formats
