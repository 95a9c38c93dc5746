#pragma once

#include "gestura/rig.hpp"
#include "live/osc/packet.hpp"

namespace gestura::live::osc {

/// VRM 1.0's name for a preset of VRM 0.x. Any other name is itself.
std::string_view asVrm1Preset(std::string_view name);

/// Writes a rig's face as VRM 0.x's presets: a VRM's own expressions, or what other morphs come to.
class VmcFace {
 public:
  explicit VmcFace(const std::vector<FaceChannel>& channels);

  /// A weight that is NaN is left out. `jawAngle` opens a mouth that has no morphs, in radians.
  void write(std::span<const float> weights, std::optional<float> jawAngle, PacketWriter& writer) const;

 private:
  void writeMorphs(std::span<const float> weights, std::optional<float> jawAngle, PacketWriter& writer) const;

  std::vector<std::pair<std::size_t, std::string>> expressions_;  ///< Channels, with their names in VMC.
  std::vector<std::pair<std::size_t, std::size_t>> traits_;       ///< Channels, with what they show.
};

}  // namespace gestura::live::osc
