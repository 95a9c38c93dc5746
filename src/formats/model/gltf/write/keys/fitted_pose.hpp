#pragma once

#include "formats/model/gltf/write/keys/key_track.hpp"
#include "formats/model/gltf/write/writing.hpp"

namespace gestura::impl::inline formats::gltf {

/// Takes poses frame by frame, and keeps as few linear keys as hold every joint, and the flesh beyond the
/// last ones, within a millimetre in the world. It fits a window of frames at a time, from the root down, so
/// that each node knows the error that it inherits and may use what its ancestors left.
class FittedPose {
 public:
  FittedPose(const Animated& actor, const std::shared_ptr<Spool>& spool);
  void add(std::span<const Transform> pose);
  std::vector<KeyTrack> finish();

 private:
  struct Channel {
    KeyTrack track;        ///< Without frames until it leaves its rest.
    Vec4 last{0};          ///< Its latest key.
    bool repeats = false;  ///< The key before has the same value.
  };

  /// A ball that a node carries.
  struct Probe {
    Vec3 centre;   ///< In the node's space.
    float radius;  ///< Metres.
  };

  struct Affine {
    Mat3 axes{1};
    Vec3 origin{0};

    Affine carrying(const Transform& child) const;
  };

  void fitWindow();
  void placeNodes();

  /// The error that each channel may bring its node's probes up to; or 0, while it is at rest.
  std::vector<float> shareTolerance() const;
  void placeProbes(int node);
  void fit(Channel& channel, float tolerance);

  /// If the node had `local` in a frame of the window.
  bool isWithin(float tolerance, int node, std::size_t frame, const Transform& local) const;
  static void addKey(Channel& channel, std::size_t frame, Vec4 value);

  /// Where a node's frame of the window is kept.
  std::size_t slot(int node, std::size_t frame) const {
    return static_cast<std::size_t>(node) * window_ + frame;
  }

  const Skeleton& skeleton_;
  std::span<const int> dials_;
  std::vector<std::vector<int>> children_;
  std::vector<float> radii_;       ///< Of each node's own probe.
  std::vector<float> reaches_;     ///< Metres from each node to the farthest that it carries.
  std::vector<Channel> channels_;  ///< Three for each node.

  std::size_t window_;     ///< Frames. Each window begins with the last frame of the one before.
  std::size_t first_ = 0;  ///< Its first frame in the motion.
  std::size_t filled_ = 0;
  std::vector<Transform> locals_;  ///< As given; and as the keys have them, once a channel is fitted.
  std::vector<Affine> given_;      ///< In the world.
  std::vector<Affine> fitted_;
  std::vector<Probe> probes_;  ///< Of the node being fitted, frame after frame.
};

}  // namespace gestura::impl::inline formats::gltf
