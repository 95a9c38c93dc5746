#pragma once

#include "body/rig/rig.hpp"
#include "frame/goals.hpp"
#include "schedule/tracks/host_animation.hpp"

/// From a solved pose to the rig's own nodes. None of it allocates.
namespace gestura::impl::inline frame {

/// Scales the flesh on one bone by `factor`, leaving every joint where it is.
void swellBone(const Rig& rig, Bone bone, float factor, std::span<Transform> pose);

/// Room for laying a pose over the host's, for one rig.
struct HostRoom {
  Pose own;      ///< The host's nodes.
  Pose rebuilt;  ///< What the rig makes of `human`.
  HumanPose human;
};

/// Hands the arms that no behaviour is using back to `room.human`.
void returnArms(const HostRoom& room, Goals& goals);

/// Turns `nodes`, which the rig made of a solved pose, into the host's own with what that pose changes. A
/// node that it does not change keeps the host's very bits.
void layOverHost(const Rig& rig, HostRoom& room, std::span<Transform> nodes);

}  // namespace gestura::impl::inline frame
