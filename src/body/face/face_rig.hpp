#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "body/face/face.hpp"
#include "body/face/face_expressions.hpp"
#include "body/model/model.hpp"
#include "body/rig/body.hpp"
#include "body/rig/mask.hpp"

namespace gestura::impl::inline body {

/// One weight that a FacePose drives.
struct FaceChannel {
  std::string name;
  int morph = -1;  ///< Among the model's, which gives its node and target. -1 for a VRM expression.
  float rest = 0;
  Mask parts;  ///< See leavesAlone.

  bool isExpression() const { return morph < 0; }
};

/// The turn of a jaw bone at which the mouth is wide open.
inline constexpr float kWidestJaw = 20 * kDegree;

/// Carries a FacePose onto whatever a rig has: its own shape of each, or the nearest thing to it.
class FaceRig {
 public:
  FaceRig() = default;
  FaceRig(const Model& model, const BoneMap& bones);

  /// Morphs first, in the model's order. On a VRM they include what the expressions bind, so either kind
  /// gives the whole face.
  std::span<const FaceChannel> channels() const { return channels_; }

  bool hasExpressions() const { return !channels_.empty() && channels_.back().isExpression(); }

  /// Writes a weight for each channel. Allocates nothing.
  void weigh(const FacePose& face, std::span<float> weights) const;

  /// Sets the jaw's rotation, if the rig needs its jaw bone to open the mouth. Allocates nothing.
  void turnJaw(const FacePose& face, HumanPose& pose) const;
  bool turnsJaw() const { return turnsJaw_; }

  /// Sets the eyes' rotations from the face's gaze: on a VRM, as far as its range maps let them go.
  void turnEyes(const FacePose& face, HumanPose& pose) const;

  /// Both, as far as the rig needs it, for a pose whose eyes have the face's gaze already.
  void moveBones(const FacePose& face, HumanPose& pose) const;
  bool movesBones() const { return turnsJaw_ || eyeRanges_; }

  /// Whether any of it would be seen.
  bool shows(const FacePose& face) const;

  /// Whether it has vowels, and no shapes that round the lips.
  bool morphsNeedVowels() const { return morphsNeedVowels_; }
  bool expressionsNeedVowels() const { return expressionsNeedVowels_; }

 private:
  /// What one number adds to another. Those of a FacePose go by their place in Channels.
  struct Link {
    int from = 0;
    int to = 0;
    float gain = 1;
  };

  /// The expressions that move one mesh, or all that are set in a VRM runtime.
  struct Mixer {
    ExpressionRules rules;
    std::vector<Link> inputs;   ///< From a FacePose to the expressions.
    std::vector<Link> outputs;  ///< From those to the channels.
    bool movesMorphs = false;
  };

  /// For each morph or expression, how much each number of a FacePose adds to it.
  using Gains = std::map<int, FacePose>;

  static void link(const FacePose& gains, int to, std::vector<Link>& links);
  void addMorphChannels(const Model& model, const Gains& morphs,
                        const std::map<int, Gains>& expressionsByNode);
  Mixer& addMixer(const Model& model, const Gains& expressions);
  int addChannel(FaceChannel channel, const FacePose& gains);

  std::vector<FaceChannel> channels_;
  std::vector<Link> links_;  ///< From a FacePose to the channels.
  std::vector<Mixer> mixers_;
  FacePose shown_;                      ///< Above 0 for what moves any channel.
  std::optional<EyeRanges> eyeRanges_;  ///< Of the bones.
  bool morphsNeedVowels_ = false;
  bool expressionsNeedVowels_ = false;
  bool turnsJaw_ = false;
  std::array<float, kVisemeCount> jawOpenings_{};
};

}  // namespace gestura::impl::inline body
