#pragma once

#include <vector>

#include "body/retarget/human_motion.hpp"
#include "gesture/asset/keypoint.hpp"

namespace gestura::impl::inline gesture {

/// A gesture written as keypoints. The hand leaves its rest at time 0 and is back at `sync[kEnd]`.
struct KeypointGesture {
  std::vector<Keypoint> keys;       ///< For the leading hand, at increasing times between those two.
  std::vector<Keypoint> otherKeys;  ///< For the other hand. If empty, it mirrors the first.
  SyncTimes sync{};

  /// 1 at the leading hand's global keys, 0 at its others and at rest, and eased between.
  float globalAt(float time) const;

  bool hasDegrees() const;

  /// With its offsets as they are at `amount`, from 0 to 1.
  KeypointGesture at(float amount) const;
};

/// How the standard adult stands at ease.
HumanPose neutralStance(const Body& body);

/// The gesture on `performer`, at Gesture::kFps, led by the right hand.
HumanMotion performKeypoints(const KeypointGesture& gesture, bool bothHands,
                             const std::shared_ptr<const Physique>& performer);

}  // namespace gestura::impl::inline gesture
