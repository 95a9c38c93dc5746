#pragma once

#include <memory>
#include <vector>

#include "body/retarget/arm_sample.hpp"
#include "body/retarget/human_motion.hpp"
#include "gesture/asset/hold_noise.hpp"
#include "gesture/asset/sync.hpp"
#include "gesture/asset/torso.hpp"

namespace gestura::impl::inline gesture {

/// The one kind of gesture, which clips and keypoints both compile to. It fits any body.
struct Gesture {
  static constexpr float kFps = 60;  ///< What sources are sampled at, where they can be.

  SyncTimes sync{};  ///< From its own first frame.
  std::vector<ArmsSample> arms;
  Track<TorsoOffset> torso;
  HumanPose stance;       ///< The first frame, which `torso` is relative to.
  PerSide<bool> moves{};  ///< The arms that it occupies.
  NoiseRequest noise;
  std::shared_ptr<const Physique> performer;
};

Gesture makeGesture(const HumanMotion& motion, const SyncTimes& sync, const NoiseRequest& noise = {});

Gesture mirrored(Gesture gesture);

}  // namespace gestura::impl::inline gesture
