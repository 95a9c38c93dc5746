#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "body/rig/avatar.hpp"

namespace gestura::impl::inline body {

/// A motion on the body that performed it, in engine space, at evenly spaced times from 0.
struct HumanMotion {
  std::shared_ptr<const Physique> performer;
  float fps = 30;
  std::vector<BoneFrames> frames;
  /// The height of the floor, if the feet are seldom on it and so cannot show it.
  std::optional<float> floor;

  float duration() const { return static_cast<float>(frames.size() - 1) / fps; }
};

HumanMotion readMotion(const Avatar& performer, const Clip& clip, float fps);

/// The height of the floor in engine space.
float floorOf(const HumanMotion& motion);

/// Left for right, on the same body.
HumanMotion mirrored(const HumanMotion& motion);

/// Brings a motion that was recorded somewhere else in the room to the origin, facing +Z.
/// One that starts about there already is left alone, so that the clips of a set stay in register.
void recentre(HumanMotion& motion);

}  // namespace gestura::impl::inline body
