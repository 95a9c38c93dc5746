#pragma once

#include <bitset>
#include <optional>
#include <span>
#include <string>

#include "body/ik/arm.hpp"
#include "core/diagnostics.hpp"
#include "gesture/asset/torso.hpp"

namespace gestura::impl::inline gesture {

/// The drift that keeps a held pose alive.
struct HoldNoise {
  /// Empty means the shoulder and elbow of each arm that holds.
  std::bitset<kBoneCount> joints;
  float scale = 0.02F;      ///< About the largest angle about each axis, in radians.
  float frequency = 0.03F;  ///< Noise cells per frame at 30 frames a second, as SmartBody counts it.
};

/// What a clip or a script says of the noise.
struct NoiseRequest {
  std::optional<std::bitset<kBoneCount>> joints;
  std::optional<float> scale;
  std::optional<float> frequency;

  bool operator==(const NoiseRequest&) const = default;

  HoldNoise over(const HoldNoise& base) const {
    return {joints.value_or(base.joints), scale.value_or(base.scale), frequency.value_or(base.frequency)};
  }
};

/// Reads SmartBody's standard names, VRM's, or names like a rig's. Misspellings share one warning, and the
/// nearest name stands in.
std::bitset<kBoneCount> noiseJointsNamed(std::span<const std::string> names, const Location& where,
                                         const WarningHandler& warnings);

/// The noise of one hold. It fades in after `start` and out before `end`.
struct NoisyHold {
  HoldNoise noise;
  std::uint64_t stream = 0;
  Seconds start = 0;
  Seconds end = 0;

  void addTo(ArmPose& arm, Side side, Seconds time) const;
  void addTo(TorsoOffset& torso, Seconds time, float weight) const;
};

using body::mirrored;

/// Left for right.
std::bitset<kBoneCount> mirrored(const std::bitset<kBoneCount>& joints);

}  // namespace gestura::impl::inline gesture
