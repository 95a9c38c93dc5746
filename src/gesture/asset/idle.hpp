#pragma once

#include "body/retarget/retarget.hpp"
#include "gesture/asset/keypoint.hpp"
#include "gesture/asset/pack.hpp"

namespace gestura::impl::inline gesture {

/// A seamless loop in which `performer` holds `stance`, breathes and shifts weight, with the feet planted.
/// `sway` scales all but the breath.
HumanMotion breathingIdle(const std::shared_ptr<const Physique>& performer, const HumanPose& stance,
                          float sway = 1);

/// Marks the hands that rest on the hips or the lap, so that they stay there when the torso bends.
void pinRestingHands(const Physique& physique, BodyMotion& motion);

/// A posture of the standard adult. An arm without a keypoint hangs.
struct WrittenPosture {
  PerSide<std::optional<Keypoint>> arms;
  bool seated = false;
};

Posture writtenPosture(const std::string& name, const WrittenPosture& written = {});

/// Breathes in the first pose of `clip`: what stands in for a missing idle loop.
Posture postureFromFirstFrame(const std::string& name, const AssetPtr& clip);

}  // namespace gestura::impl::inline gesture
