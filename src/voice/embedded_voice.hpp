#pragma once

#include <array>
#include <memory>

#include "speech/aligner.hpp"
#include "speech/voice.hpp"

namespace gestura::impl::inline voice {

/// flite's English voices, a woman's and a man's by turns, in the order that a cast takes them.
inline constexpr std::array<std::string_view, 7> kVoiceNames{"slt",     "rms",     "slt-high", "awb",
                                                             "slt-low", "awb-low", "awb-high"};

/// One of those, or null in a build without flite. Any thread may use it. Throws Error if it is not
/// installed.
std::shared_ptr<const Voice> embeddedVoice(std::size_t index = 0);

/// With flite's pronunciations, and pocketsphinx if it is there. Null in a build without flite.
const Aligner* englishAligner();

}  // namespace gestura::impl::inline voice
