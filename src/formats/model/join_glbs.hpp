#pragma once

#include <map>
#include <span>
#include <string>

#include "core/math.hpp"

namespace gestura::impl::inline formats {

/// A file that writeGlb wrote, as one of several.
struct GlbPart {
  std::string name;
  std::string bytes;
  Transform placement;
  std::map<std::string, Vec4> colors;  ///< Linear base colours, in place of those of the materials so named.
};

/// One file in which each part hangs from a node of its name, and its own nodes are "Name/node". The parts'
/// first animations become one clip. Copies of a rig share its meshes and images. What describes a whole file
/// is left out: VRM's extensions, cameras, lights and variants. Throws Error.
std::string joinedGlbBytes(std::span<const GlbPart> parts, const std::string& clip);

}  // namespace gestura::impl::inline formats
