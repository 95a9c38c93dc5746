#pragma once

#include "api/footage.hpp"

namespace gestura::impl {

/// The sounds in one, at the highest of their rates, which lasts at least for `duration`.
Audio mixSounds(std::span<const Sound> sounds, Seconds duration);

/// The footage's, for at least as long as its motion.
Audio mixSoundtrack(const Footage& footage);

}  // namespace gestura::impl
