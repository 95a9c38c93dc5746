#pragma once

#include "api/pose_buffers.hpp"
#include "frame/performer.hpp"
#include "gestura/settings.hpp"

namespace gestura::impl {

/// What a Character holds, and shares with whatever drives it.
struct CharacterState {
  Performer performer;
  Seconds now = 0;

  /// What the mask leaves to the caller, by index, with room to keep its values while a pose is computed.
  std::vector<std::pair<int, Transform>> maskedNodes;
  std::vector<std::pair<int, float>> maskedChannels;
  std::vector<JointPose> base;  ///< Room for a HostRig to bring a base pose into the engine's terms.

  /// The two ends of Character::pose, between which the goals are solved.
  void sample(const PoseBuffers& buffers, Goals& goals);
  void finish(Goals& goals, const PoseBuffers& buffers);
};

/// Throws Error for an unknown key or an unsuitable value; and if `isLive`, for a key that cannot change
/// live.
void assignSetting(CharacterSettings& settings, std::string_view key, std::string_view value,
                   bool isLive = false);

/// The host's audio cannot wait its turn, so it takes the mouth from any other line that starts `before`.
void interruptOtherLines(Performer& performer, Seconds now, Seconds before = kNever);

Listeners listenersOf(const CharacterOptions& options);

/// Throws Error for an empty name, or a position that is not finite.
Vec3 checkedTarget(std::string_view name, const Position& position);

}  // namespace gestura::impl
