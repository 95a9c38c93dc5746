#pragma once

#include "capture/solve/cues.hpp"

namespace gestura::impl::inline capture {

/// How much of each part is the tracker's, from 0 to 1. The rest of it is at rest.
struct Seen {
  using IsLinear = void;

  PerSide<float> arm{};
  PerSide<float> fingers{};
  float face = 0;
  float legs = 0;
};

/// Of the arms and legs.
inline Seen seenIn(const Cues& cues) {
  return {.arm = {cues[kForearmCue].trust, cues[onSide(kRight, kForearmCue)].trust},
          .legs = std::max(cues[kAnkleCue].trust, cues[onSide(kRight, kAnkleCue)].trust)};
}

}  // namespace gestura::impl::inline capture
