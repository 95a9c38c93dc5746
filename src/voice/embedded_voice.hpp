#pragma once

#include <memory>

#include "speech/voice.hpp"

namespace gestura::impl::inline voice {

/// flite's American English voice "slt", or null in a build without it. Any thread may use it.
std::shared_ptr<const Voice> embeddedVoice();

}  // namespace gestura::impl::inline voice
