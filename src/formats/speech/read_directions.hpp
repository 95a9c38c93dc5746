#pragma once

#include "speech/text/stage_directions.hpp"

namespace gestura::impl::inline formats {

/// packs/directions.json.
const StageDirections& builtinDirections();

}  // namespace gestura::impl::inline formats
