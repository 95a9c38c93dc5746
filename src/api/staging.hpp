#pragma once

#include "formats/speech/write_subtitles.hpp"
#include "gestura/animation.hpp"
#include "preview/film/cuts.hpp"
#include "preview/image/canvas.hpp"

namespace gestura::impl {

/// The camera and the background of SaveOptions.
struct Staging {
  bool isWide = false;
  std::optional<Paint> background;  ///< Unset: the floor.

  bool isTransparent() const { return background && background->a == 0; }
};

/// Throws Error for a value that means nothing.
Staging stagingOf(const SaveOptions& options);

/// For the player. One character has no cuts.
std::string stagingJson(const Staging& staging, std::span<const Subtitle> subtitles,
                        std::span<const CameraCut> cuts = {});

}  // namespace gestura::impl
