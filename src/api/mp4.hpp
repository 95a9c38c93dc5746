#pragma once

#include "core/sink.hpp"
#include "gestura/animation.hpp"

namespace gestura::impl {

/// Through the ffmpeg on PATH. `file` is for messages.
/// `wav` is null if it is silent.
void writeMp4(const Sink& sink, const Animation& animation, const Writer& wav, const std::string& file,
              const SaveOptions& options);

}  // namespace gestura::impl
