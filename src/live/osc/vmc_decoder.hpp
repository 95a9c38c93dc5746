#pragma once

#include "gestura/device.hpp"
#include "live/osc/frame_decoder.hpp"
#include "live/osc/vmc_body.hpp"

namespace gestura::live::osc {

inline constexpr const char* kVmcDevice = "vmc";

/// Reads the avatar that a VMC performer sends. A bone or weight that a frame leaves out stays as it was.
class VmcDecoder : public FrameDecoder {
 public:
  using FrameDecoder::FrameDecoder;

 private:
  std::string_view read(const Message& message) override;
  void takeBodies(std::vector<JointsState>& bodies) override;

  std::string_view readRoot(const Message& message);
  std::string_view readBone(const Message& message);
  std::string_view readWeight(const Message& message);
  void applyWeights();
  void unload();

  Device device_ = Device::load(kVmcDevice);
  VmcAvatar avatar_;
  std::vector<float> pending_;          ///< Weights, which show once they are applied.
  std::bitset<kUnityBoneCount> fresh_;  ///< Sent in the open frame.
  bool hasFreshRoot_ = false;
  bool isAnotherAvatar_ = false;
  std::optional<double> stamp_;
};

}  // namespace gestura::live::osc
