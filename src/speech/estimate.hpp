#pragma once

#include <string_view>

#include "behavior/utterance.hpp"

namespace gestura::impl {

/// Word times and mouth shapes from spelling and punctuation, at an ordinary pace. It has no audio.
Utterance estimateUtterance(std::string_view text);

}  // namespace gestura::impl
