#pragma once

#include <span>
#include <string>

#include "behavior/utterance.hpp"
#include "core/sink.hpp"

namespace gestura::impl::inline formats {

/// What comes before so many samples of 16-bit PCM. They must take less than 4 GB.
std::string wavHeader(int rate, std::size_t samples);

/// As a WAV file has them.
std::string_view pcmBytes(std::span<const std::int16_t> samples);

void writeWav(const Sink& sink, const Audio& audio);
std::string wavBytes(const Audio& audio);

}  // namespace gestura::impl::inline formats
