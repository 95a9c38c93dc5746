#pragma once

#include "formats/model/gltf/write/keys/key_track.hpp"
#include "formats/model/gltf/write/writing.hpp"

namespace gestura::impl::inline formats::gltf {

/// Takes the weights of morphs frame by frame, and keeps as few linear keys as hold each within
/// kWeightTolerance, with as many zeros in them as can be.
class FittedWeights {
 public:
  /// `rest`, like each frame, has a weight for each of the model's morphs.
  FittedWeights(std::vector<float> rest, const MorphHolders& holders, const std::shared_ptr<Spool>& spool);
  void add(std::span<const float> weights);
  std::vector<KeyTrack> finish();

 private:
  struct Channel {
    KeyTrack track;
    MorphHolder holder;
    std::vector<float> last;  ///< Its latest key.
    bool leavesRest = false;
  };

  void fit(Channel& channel) const;

  std::vector<Channel> channels_;
  std::vector<float> rest_;
  std::vector<std::vector<float>> window_;  ///< It begins with the last frame of the one before.
  std::size_t first_ = 0;                   ///< Its first frame in the motion.
};

}  // namespace gestura::impl::inline formats::gltf
