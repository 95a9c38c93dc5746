#pragma once

#include <optional>
#include <vector>

#include "body/ik/arm.hpp"

namespace gestura::impl::inline gesture {

/// The keypoints that any arm motion implies, as frame numbers in order. The first and last frames are goals.
struct PathKeys {
  std::vector<int> goals;  ///< Where the wrist all but stops.
  std::vector<int> all;    ///< The goals, and via points where the path strays far from a straight line.
};

/// `stroke` is a goal too. `size` is the body's; see Physique.
PathKeys findPathKeys(const Track<ArmPose>& arm, std::optional<int> stroke, float size);

}  // namespace gestura::impl::inline gesture
