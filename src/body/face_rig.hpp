#pragma once

#include <span>
#include <string>
#include <vector>

#include "body/body.hpp"
#include "body/face.hpp"
#include "body/mask.hpp"
#include "body/model.hpp"

namespace gestura::impl {

/// One weight that a FacePose drives.
struct FaceChannel {
  std::string name;
  int morph = -1;  ///< Among the model's, which gives its node and target. -1 for a VRM expression.
  float rest = 0;
  Mask parts;  ///< See leavesAlone.

  bool isExpression() const { return morph < 0; }
};

/// Carries a FacePose onto whatever a rig has: its own shape of each, or the nearest thing to it.
class FaceRig {
 public:
  FaceRig() = default;
  FaceRig(const Model& model, const BoneMap& bones);

  /// Morphs first, in the model's order. On a VRM they include what the expressions bind, so either kind
  /// gives the whole face.
  std::span<const FaceChannel> channels() const { return channels_; }

  /// Writes a weight for each channel. Allocates nothing.
  void weigh(const FacePose& face, std::span<float> weights) const;

  /// Sets the jaw's rotation, if the rig needs its jaw bone to open the mouth. Allocates nothing.
  void turnJaw(const FacePose& face, HumanPose& pose) const;
  bool turnsJaw() const { return turnsJaw_; }

  /// Whether any of it would be seen.
  bool shows(const FacePose& face) const;

 private:
  /// What one number of a FacePose, by its place in Channels, adds to a channel.
  struct Link {
    int input = 0;
    int channel = 0;
    float gain = 1;
  };

  void addChannel(FaceChannel channel, const FacePose& gains);

  std::vector<FaceChannel> channels_;
  std::vector<Link> links_;
  bool turnsJaw_ = false;
  std::array<float, kVisemeCount> jawOpenings_{};
};

}  // namespace gestura::impl
