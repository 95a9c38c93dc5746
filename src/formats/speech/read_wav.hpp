#pragma once

#include <string>
#include <string_view>

#include "behavior/utterance.hpp"

namespace gestura::impl::inline formats {

/// Integer, floating-point, A-law or µ-law samples, mixed down to one channel. A length that a streaming
/// service left open runs to the end of the file. Nothing for another kind of file or of samples. Throws
/// Error.
std::optional<Audio> readWav(std::string_view bytes, const std::string& file);

}  // namespace gestura::impl::inline formats
