#pragma once

#include <optional>
#include <string>

#include "behavior/block.hpp"
#include "gesture/repertoire.hpp"

namespace gestura::impl::inline schedule {

/// A posture, with what BML's poses change in it.
struct Stance {
  std::string name;
  Idle idle;
  PerSide<std::optional<Idle>> arms;  ///< Where another posture supplies them.
  float lean = 0;                     ///< Radians forwards.
  float crouch = 0;                   ///< Of the legs' length.
  bool isFirst = false;               ///< The character's own, for which a host's animation stands in.

  const Idle& idleOf(Side side) const { return arms[side] ? *arms[side] : idle; }
};

/// The speaker's own, if it has one and the packs' first is no recording.
Stance firstStance(const Repertoire& repertoire, float restraint, const Speaker* speaker = nullptr);

/// Changes `stance` as far as the packs allow, and returns each stance and pose that they do not.
std::vector<std::string> applyPoses(const PostureBehavior& posture, const Repertoire& repertoire,
                                    float restraint, Stance& stance);

}  // namespace gestura::impl::inline schedule
