#pragma once

#include "api/footage.hpp"

namespace gestura::impl {

/// The footage's sounds in one, at the highest of their rates and at least as long as its motion.
Audio mixSoundtrack(const Footage& footage);

}  // namespace gestura::impl
