#pragma once

#include "body/model/model.hpp"

namespace gestura::impl::inline formats {

/// Merges the vertices that agree in every attribute. assimp's own step ignores skin weights.
void weld(Mesh& mesh);

}  // namespace gestura::impl::inline formats
