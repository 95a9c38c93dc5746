#pragma once

#include "gestura/animation.hpp"

namespace gestura::impl {

/// Through the ffmpeg on PATH. `file` is for messages.
std::string mp4Bytes(const Animation& animation, const std::string& file, const SaveOptions& options);

}  // namespace gestura::impl
