#pragma once

#include "core/sink.hpp"
#include "gestura/animation.hpp"

namespace gestura::impl {

/// An .mp4, a .webm or a .mov, as `file` is named, through the ffmpeg on PATH.
/// `wav` is null if it is silent.
void writeMp4(const Sink& sink, const Animation& animation, const Writer& wav, const std::string& file,
              const SaveOptions& options);

}  // namespace gestura::impl
