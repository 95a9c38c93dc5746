#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "gestura/animation.hpp"

namespace gestura {

/// The frames of an animation, for an encoder of your own. The sound to go with them
/// is the animation's ".wav". It is constant, copies share it, and several threads may draw at once.
class Video {
 public:
  /// In pixels, each from 1 to 4096. `onWarning` hears of textures that cannot be shown. Throws Error.
  Video(const Animation& animation, int width, int height, const WarningHandler& onWarning = {});

  /// With the size, the camera, the background and the warning handler of `options`.
  Video(const Animation& animation, const SaveOptions& options);

  std::size_t frameCount() const;
  double fps() const;

  /// Bytes to a pixel: 3, or 4 with a transparent background.
  int channels() const;

  /// sRGB, and opacity if there is any, which the colours are not multiplied by. In rows from the top.
  std::vector<std::uint8_t> frame(std::size_t index) const;

 private:
  struct State;

  std::shared_ptr<const State> state_;
};

}  // namespace gestura
