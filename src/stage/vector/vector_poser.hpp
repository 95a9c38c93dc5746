#pragma once

#include "stage/poser.hpp"

namespace gestura::impl {

/// Those that this processor can run, the fastest first. None in a build without Highway.
std::vector<PoserMaker> vectorPoserMakers();

}  // namespace gestura::impl
