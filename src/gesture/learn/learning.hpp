#pragma once

#include <optional>

#include "body/ik/hand_shape.hpp"
#include "gesture/asset/pack.hpp"
#include "gesture/learn/passages.hpp"

namespace gestura::impl::inline gesture {

/// What the user says of a gesture, in place of what would be found.
struct Guidance {
  std::optional<Hands> hands;
  std::optional<HandShape> handShape;
  FixedTimes marks;      ///< On the source's clock.
  bool tracked = false;  ///< It comes from a body tracker, whose palms may be wrong.
};

/// A clip that owes nothing to where and how its performer stood. Every finger of it is posed.
struct LearnedMotion {
  HumanMotion motion;
  SyncTimes sync{};
  Hands hands = Hands::Both;
  Seconds origin = 0;  ///< The source's time at its first frame. A rise that was added may make it negative.
};

/// The passage, performed on the spot, from the neutral stance and back to it. An arm that takes no part
/// hangs still.
LearnedMotion learnGesture(const HumanMotion& source, const Passage& passage, const Guidance& guidance);

/// The motion, at the origin and facing +Z. One of less than a second is held, and breathes.
LearnedMotion learnPosture(const HumanMotion& source, const Guidance& guidance);

/// Whether a foot leaves its place between two frames.
bool takesSteps(const HumanMotion& motion, int first, int last);

}  // namespace gestura::impl::inline gesture
