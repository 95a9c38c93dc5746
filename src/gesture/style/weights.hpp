#pragma once

#include "core/stack_slot.hpp"
#include "gesture/asset/torso.hpp"
#include "gesture/style/bases.hpp"
#include "laban/phrasing.hpp"

namespace gestura::impl::inline gesture {

/// One arm's Effort, Shape and restraint, as weights on its bases.
struct ArmWeights {
  BasisRow wrist{};
  BasisRow angles{};
  /// EMOTE's Q against the neutral one, in shares of a move: how far ahead the hand is half way, and how much
  /// more so later.
  float lead = 0;
  float skew = 0;
  float tempo = 1;
  bool isNeutral = true;
};

struct StyleWeights {
  PerSide<ArmWeights> arms;
  float ownTorso = 1;  ///< What restraint leaves of the gesture's own.
  float squash = 0;
  PerSide<float> limbVolume{};
  bool shapesTorso = false;
  bool movesTorso = false;  ///< By that, by squash or by volume.
  TorsoOffset shape;
};

StyleWeights weightsOf(const Style& style, float restraint);

/// The style of one gesture or animation: its own on top of the character's, which may change as it plays.
struct Styling {
  Sparse<Style> character;  ///< When it was planned.
  Sparse<Style> own;
  float restraint = 0;
  bool isPlain = false;  ///< It does without Effort and Shape.
  StyleWeights planned;
  bool isNeutral;  ///< As planned, it has neither.

  Styling(Sparse<Style> character, Sparse<Style> own, float restraint, bool isPlain = false);

  Style style() const { return over(character); }

  /// `room` takes the weights, unless they are as planned. Allocates nothing.
  const StyleWeights& at(const Phrasing& phrasing, Seconds time, StackSlot<StyleWeights>& room) const {
    const Sparse<Style>* steady = phrasing.steadyAt(time);
    if (isPlain || (steady != nullptr && steady->isCopyOf(character))) return planned;
    return room.hold(weightsOf(over(phrasing.at(time)), restraint));
  }

 private:
  Style over(Style characterStyle) const;
};

/// The pelvis, spine, neck and clavicles of a Shape.
TorsoOffset torsoOf(const Shape& shape);

/// How far `offset` tips the chest forward.
inline float pitchOf(const TorsoOffset& offset) {
  return offset.turns[kHips].x + offset.turns[kSpine].x + offset.turns[kChest].x +
         offset.turns[kUpperChest].x;
}

/// Turns an arm that hangs so that it stays plumb while the chest tips.
void keepPlumb(float pitch, float reach, ArmPose& arm);

}  // namespace gestura::impl::inline gesture
