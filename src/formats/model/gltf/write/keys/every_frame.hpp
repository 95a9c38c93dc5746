#pragma once

#include "formats/model/gltf/write/keys/key_track.hpp"
#include "formats/model/gltf/write/writing.hpp"

// These take a motion frame by frame, and keep all of it. What never leaves its rest gets no track.
namespace gestura::impl::inline formats::gltf {

/// A track that holds one value has a key at each end.
class EveryPose {
 public:
  EveryPose(const Animated& actor, const std::shared_ptr<Spool>& spool);
  void add(std::span<const Transform> pose);
  std::vector<KeyTrack> finish();

 private:
  struct Channel {
    KeyTrack track;
    Vec4 rest;
    Vec4 first{0};
    Vec4 last = rest;
    bool leavesRest = false;
    bool leavesFirst = false;
    bool isTaped = false;  ///< Not until it leaves its first value.
  };

  void add(Channel& channel, Vec4 value) const;

  std::vector<Channel> channels_;
  std::size_t frames_ = 0;
};

/// Leaves out the frames in which none of a holder's weights changes.
class EveryWeight {
 public:
  /// `rest`, like each frame, has a weight for each of the model's morphs.
  EveryWeight(std::vector<float> rest, const MorphHolders& holders, const std::shared_ptr<Spool>& spool);
  void add(std::span<const float> weights);
  std::vector<KeyTrack> finish();

 private:
  struct Channel {
    KeyTrack track;
    MorphHolder holder;
    bool leavesRest = false;
  };

  /// At the latest frame.
  void addKey(Channel& channel) const;

  std::vector<Channel> channels_;
  std::vector<float> rest_;
  std::vector<float> before_;
  std::vector<float> latest_;
  std::uint32_t frames_ = 0;
};

}  // namespace gestura::impl::inline formats::gltf
