#pragma once

#include <vector>

#include "body/retarget/human_motion.hpp"

namespace gestura::impl::inline gesture {

/// The frames of a motion that hold one gesture.
struct Passage {
  int first = 0;
  int last = 0;
  /// The arms that are away from their rest at either end, because the motion was cut there.
  PerSide<bool> beginsRaised{};
  PerSide<bool> endsRaised{};
};

/// Each time that the hands leave their rest, in order. None if they never do.
std::vector<Passage> findPassages(const HumanMotion& motion);

/// The frames from `first` to `last`, as one gesture.
Passage passageBetween(const HumanMotion& motion, int first, int last);

/// Where a hand that hangs at the performer's side is, as handPoint gives it.
PerSide<Vec3> hangingHands(const Physique& performer);

}  // namespace gestura::impl::inline gesture
