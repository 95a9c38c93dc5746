#pragma once

#include "gesture/pack.hpp"

namespace gestura::impl {

/// A seamless loop in which `performer` holds `stance`, breathes and shifts weight, with the feet planted.
HumanMotion breathingIdle(const std::shared_ptr<const Physique>& performer, const HumanPose& stance);

/// The standard adult at ease.
Posture neutralPosture(const std::string& name);

/// Breathes in the first pose of `clip`: what stands in for a missing idle loop.
Posture postureFromFirstFrame(const std::string& name, const AssetPtr& clip);

}  // namespace gestura::impl
