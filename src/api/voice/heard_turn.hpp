#pragma once

#include "audio/listener.hpp"

namespace gestura::impl {

/// The sound of one turn, as far as it has come. Positions are seconds from its first sample.
struct HeardTurn {
  std::vector<HeardFrame> frames;
  std::size_t forgotten = 0;  ///< Frames before those.
  Seconds origin = 0;         ///< Of position 0, on the character's clock.
  bool isOver = false;        ///< No more will come.

  Seconds end() const { return startOfFrame(forgotten + frames.size()); }

  /// The place in `frames` that is nearest to a position.
  std::size_t indexAt(Seconds position) const {
    return frameAt(position - startOfFrame(forgotten), frames.size());
  }
  Seconds positionOf(std::size_t index) const { return startOfFrame(forgotten + index); }
};

}  // namespace gestura::impl
