#pragma once

#include "audio/listener.hpp"

namespace gestura::impl::inline audio {

/// The mouth that makes frame `index`, shaped by its neighbours as far as they have been heard.
MouthFrame mouthAt(std::span<const HeardFrame> frames, std::size_t index);

/// How far the jaw opens for a sound this loud, from 0.6 to 1.
float openingOf(const HeardFrame& frame);

}  // namespace gestura::impl::inline audio
