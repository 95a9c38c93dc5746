#pragma once

#include <functional>

#include "capture/solve_recording.hpp"
#include "core/random.hpp"

namespace gestura::test {

/// How a simulated tracker sees a motion.
struct Shot {
  float pitchDegrees = 12;
  float rollDegrees = 0;
  float yawDegrees = 10;
  float height = 1.1F;
  float noise = 1;  ///< Against the device's own.
  float dropouts =
      0.004F;  ///< The chance that a joint of a limb begins to be inferred, or the body to be lost.
  bool states = true;
  bool orientations = true;
  bool floorPlane = false;
  std::uint64_t id = 72057594037944738;
  std::uint64_t seed = 1;
};

/// `motion` is at 60 frames a second. The sensor stands 3 m in front of the origin, and takes every other
/// frame.
impl::Recording project(const impl::HumanMotion& motion, const impl::Device& device, const Shot& shot = {});

/// Of unit variance along each axis.
impl::Vec3 scatter(impl::Random& random);

/// The true tilt of the shot's sensor.
float tiltDegrees(const Shot& shot);

/// `stance` for `seconds`, then half a second's way into `motion`, all turned so that the stance faces +Z at
/// the origin.
impl::HumanMotion afterStance(const impl::HumanPose& stance, float seconds, const impl::HumanMotion& motion);

/// The standard body, posed at 60 frames a second by `act`, which is given it standing with its arms down.
impl::HumanMotion acted(float seconds, const std::function<void(float time, impl::HumanPose& pose)>& act);

/// Points an arm of a pose without other rotations along `upper` and `lower`, given as for a left arm.
void aimArm(impl::Side side, impl::Vec3 upper, impl::Vec3 lower, impl::HumanPose& pose);

/// A T-stance until 1.5 s; the right arm waves from 2 s to 4 s; a squat of 30 cm is deepest at 5 s. 6.5 s in
/// all.
impl::HumanMotion routine();

}  // namespace gestura::test
