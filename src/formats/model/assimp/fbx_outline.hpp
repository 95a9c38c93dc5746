#pragma once

#include <string>
#include <string_view>

namespace gestura::impl::inline formats {

/// Throws Error if the records or the nodes of an FBX file, binary or text, are nested in a cycle or past the
/// limits: assimp would overflow the stack. Any other damage is left for assimp to find.
void checkFbxOutline(std::string_view bytes, const std::string& file);

}  // namespace gestura::impl::inline formats
