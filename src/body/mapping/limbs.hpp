#pragma once

#include <optional>

#include "body/mapping/joint_tree.hpp"

namespace gestura::impl::inline body {

/// One arm or leg.
struct Limb {
  int girdle = kNoNode;  ///< The first joint between the trunk and `upper`, if there is one.
  int upper = kNoNode;
  int lower = kNoNode;
  int end = kNoNode;  ///< Wrist or ankle. An arm may have none.
};

struct Limbs {
  PerSide<Limb> arms;
  PerSide<Limb> legs;
  bool named = false;  ///< Found through the names of hands and feet. Otherwise the sides are not yet sorted.
};

/// By names where the feet and the hands or forearms have them, else as the two longest pairs of matching
/// branches.
std::optional<Limbs> findLimbs(const JointTree& tree);

}  // namespace gestura::impl::inline body
