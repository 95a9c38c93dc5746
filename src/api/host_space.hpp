#pragma once

#include "gestura/host_rig.hpp"

namespace gestura::impl {

/// Renames a host's axes as the engine's, in every joint's space alike. Only the unit can cause rounding.
class HostSpace {
 public:
  /// Throws Error.
  explicit HostSpace(const Space& space);

  bool isEngineSpace() const { return !isZUp_ && mirror_ > 0 && metres_ == 1; }

  Position toEngine(const Position& point) const;
  void toEngine(std::span<JointPose> joints) const { convert(joints, metres_); }
  void toHost(std::span<JointPose> joints) const { convert(joints, 1 / metres_, true); }
  void toHost(std::span<WorldMatrix> matrices) const;

  /// An angle about the up axis, from either space to the other.
  float turnOf(float angle) const { return mirror_ * angle; }

 private:
  void convert(std::span<JointPose> joints, double scale, bool isToHost = false) const;

  bool isZUp_;                          ///< The host's Y is then the engine's Z, and the reverse.
  std::array<float, 3> sign_{1, 1, 1};  ///< Of each of the engine's axes in the host's.
  float mirror_;                        ///< -1 if the handedness changes, which reverses every rotation.
  double metres_;
};

}  // namespace gestura::impl
