#pragma once

#include "api/voice/heard_turn.hpp"
#include "frame/performer.hpp"

namespace gestura::impl {

/// Attends to a partner who speaks, and nods at their pauses.
class Backchannel {
 public:
  void follow(const HeardTurn& turn, Performer& performer, Seconds now);

 private:
  /// All positions.
  Seconds done_ = 0;
  Seconds lastSpeech_ = -kNever;
  Seconds spoken_ = 0;  ///< Since the last nod.
  bool attends_ = false;
};

}  // namespace gestura::impl
