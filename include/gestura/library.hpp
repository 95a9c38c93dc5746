#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "gestura/animation.hpp"

namespace gestura {

struct NamedAnimation {
  std::string name;
  Animation animation;
};

struct LibraryOptions {
  bool animationOnly = false;  ///< Both as in SaveOptions.
  bool compact = false;
  bool ownClips = false;  ///< Keeps the clips that the character came with.
};

/// Writes one GLB with a clip for each of `clips`, which are all of one character. The sound of a clip NAME
/// in `lines.glb` goes to `lines/NAME.wav`. Throws Error.
void saveLibrary(const std::filesystem::path& file, const std::vector<NamedAnimation>& clips,
                 const LibraryOptions& options = {});

}  // namespace gestura
