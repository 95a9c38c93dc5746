#pragma once

#include <string>

#include "behavior/utterance.hpp"

namespace gestura::impl::inline formats {

/// 16-bit PCM. The samples must take less than 4 GB.
std::string wavBytes(const Audio& audio);

}  // namespace gestura::impl::inline formats
