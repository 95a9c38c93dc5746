#pragma once

#include <memory>

#include "speech/aligner.hpp"
#include "speech/voice.hpp"

namespace gestura::impl::inline voice {

/// flite's American English voice "slt", or null in a build without it. Any thread may use it.
std::shared_ptr<const Voice> embeddedVoice();

/// With flite's pronunciations, and pocketsphinx if it is there. Null in a build without flite.
const Aligner* englishAligner();

}  // namespace gestura::impl::inline voice
