#pragma once

#include <string>

#include "gesture/asset/pack.hpp"

namespace gestura::impl::inline formats {

/// What a language model needs to be told in order to tag its text with these gestures.
std::string tagPrompt(const Packs& packs, bool isBrief = false);

}  // namespace gestura::impl::inline formats
