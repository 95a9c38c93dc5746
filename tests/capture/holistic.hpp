#pragma once

#include "capture/projection.hpp"

namespace gestura::test {

/// How a simulated camera sees hands.
struct HandShot {
  /// At 1, a hand is turned 6 degrees wrong about each axis, which drifts, and each point is 2.5 mm off
  /// across the picture and 5 mm in depth.
  float noise = 1;
  float dropouts = 0.02F;  ///< The chance that a hand begins to be lost, for up to a third of a second.
  float swaps = 0.01F;     ///< The chance that the hands begin to be taken for each other, for as long.
};

/// In engine space, in the order of the roles.
std::array<impl::Vec3, impl::kHandPointCount> handPointsOf(const impl::Body& body,
                                                           const impl::BoneFrames& frames, impl::Side side);

/// As project, for a level sensor, with both hands.
impl::Recording projectWithHands(const impl::HumanMotion& motion, const impl::Device& device,
                                 const HandShot& shot = {});

/// What a face does, in centimetres.
struct Grimace {
  float jaw = 0;
  float smile = 0;
  float brows = 0;
  float leftLid = 0;
  float irises = 0;  ///< To the face's left.
  impl::Quat head = impl::kNoRotation;
};

/// The points of `device`'s profile.
std::vector<impl::Vec3> facePointsOf(const impl::Device& device, const Grimace& grimace);

/// Degrees.
struct HandErrors {
  std::vector<float> joints;  ///< Of the rotation of each finger bone in its parent.
  std::vector<float> palms;

  void add(const impl::BoneFrames& truth, const impl::BoneFrames& solved);
};

}  // namespace gestura::test
