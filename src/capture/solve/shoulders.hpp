#pragma once

#include "body/rig/body.hpp"

namespace gestura::impl::inline capture {

/// Bends the spine and turns the clavicles, so that the line from between the hip joints to between the
/// shoulders runs along `torso`, and is about as long, and the shoulders lie along the unit vector
/// `leftward`. The arms and the neck are carried along.
void fitShoulders(const Body& body, Vec3 torso, Vec3 leftward, HumanPose& pose);

/// Forward kinematics of the spine, up to the upper chest, and of the clavicles.
void placeTorso(const Body& body, const HumanPose& pose, BoneFrames& frames);

}  // namespace gestura::impl::inline capture
