#include "api/voice/backchannel.hpp"

#include "core/random.hpp"
#include "speech/meaning/word_behaviors.hpp"

namespace gestura::impl {

void Backchannel::follow(const HeardTurn& turn, Performer& performer, Seconds now) {
  constexpr Seconds kPause = 0.25;
  constexpr Seconds kWorthANod = 1.2;
  constexpr Seconds kLostInterest = 4;
  const float liveliness = 1 - performer.settings().restraint;
  for (std::size_t i = turn.indexAt(done_); i < turn.frames.size(); ++i) {
    done_ = turn.positionOf(i + 1);
    const Seconds time = std::max(turn.origin + done_, now);
    if (turn.frames[i].isSpeech()) {
      lastSpeech_ = done_;
      spoken_ += kFrameTime;
    }
    // A speaker does not nod to the echo of its own voice.
    if (performer.overlays().speakingAt(time) > 0.5F) {
      spoken_ = 0;
      attends_ = false;
    }
    if (!attends_ && spoken_ > 0.15) {
      performer.expire(now);
      performer.attend(Attention::Listening, now);
      attends_ = true;
    }
    if (spoken_ > kWorthANod && done_ > lastSpeech_ + kPause && liveliness > 0) {
      Random random(scramble(performer.settings().seed) + turn.forgotten + i);
      const HeadBehavior nod{"NOD", spoken_ > 3 ? 2.0 : 1.0, liveliness * random.between(0.2F, 0.4F)};
      spoken_ = 0;
      performer.expire(now);
      performer.perform(blockAt({0, {.action = nod}}, time - now + 0.3), now);
    }
  }
  if (attends_ && (turn.isOver || done_ > lastSpeech_ + kLostInterest)) {
    performer.attend(performer.settings().attention.value_or(Attention::Idle), now);
    attends_ = false;
    spoken_ = 0;
  }
}

}  // namespace gestura::impl
