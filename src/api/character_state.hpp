#pragma once

#include "stage/performer.hpp"

namespace gestura::impl {

/// What a Character holds, and shares with whatever drives it.
struct CharacterState {
  Performer performer;
  Seconds now = 0;
};

}  // namespace gestura::impl
