#pragma once

#include "api/voice/heard_turn.hpp"
#include "frame/performer.hpp"

namespace gestura::impl {

/// Writes a turn's lips into a character's future, as its sound comes.
class LiveLips {
 public:
  /// The sound has changed from `position` on.
  void follow(const HeardTurn& turn, Seconds position, Performer& performer, Seconds now);
  void stop(Performer& performer, Seconds now);

 private:
  std::shared_ptr<Utterance> lips_;  ///< On the character's clock. Its track has it too.
  int id_ = 0;
  Seconds relax_ = -kNever;
};

}  // namespace gestura::impl
