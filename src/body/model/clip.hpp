#pragma once

#include <array>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "body/model/skeleton.hpp"

namespace gestura::impl::inline body {

/// Keys joined by straight lines or shorter arcs. Times never decrease. Empty means "at rest".
template <typename Value>
struct Curve {
  std::vector<float> times;
  std::vector<Value> values;
};

/// Whole local transforms, not offsets from the rest pose.
struct NodeTrack {
  int node = kNoNode;
  Curve<Vec3> translation;
  Curve<Quat> rotation;
  Curve<Vec3> scale;
};

struct MorphTrack {
  int morph = 0;  ///< Among the model's.
  Curve<float> weight;
};

struct ExpressionTrack {
  std::string name;
  Curve<float> weight;
};

/// What a clip does to a face, besides moving its bones.
struct FaceTracks {
  std::vector<MorphTrack> morphs;
  std::vector<ExpressionTrack> expressions;  ///< A VRMA's.
  Curve<Quat> gaze;                          ///< A VRMA's: turns +Z to the line of sight, in the head's axes.
};

/// What an animator noted on a clip, unchecked and as stored.
struct ClipMarks {
  /// Seconds from the first frame: ready, strokeStart, stroke, strokeEnd, relax.
  std::array<std::optional<float>, 5> sync;
  std::vector<std::string> noiseJoints;
  std::optional<float> noiseScale;      ///< About the largest angle, in radians.
  std::optional<float> noiseFrequency;  ///< Noise cells per frame at 30 frames a second.
};

/// A motion of one skeleton. Its first frame is at time 0.
struct Clip {
  std::string name;
  float duration = 0;
  float frameRate = 30;  ///< Of the source's keys.
  std::vector<NodeTrack> tracks;
  ClipMarks marks;
  FaceTracks face;
};

/// `time` is clamped to the curve, which has keys.
float sample(const Curve<float>& curve, float time);
Quat sample(const Curve<Quat>& curve, float time);

/// `time` is clamped to the clip. Nodes without a track are at rest.
Pose samplePose(const Skeleton& skeleton, const Clip& clip, float time);

/// Poses of every node at evenly spaced times from 0: what the writers take.
struct BakedMotion {
  std::string name;
  double fps = 60;
  std::vector<Pose> frames;

  Seconds timeOf(std::size_t frame) const { return static_cast<double>(frame) / fps; }
  Seconds duration() const { return frames.empty() ? 0 : timeOf(frames.size() - 1); }

  /// Interpolated, and clamped to the ends.
  Pose poseAt(Seconds time) const;
};

/// How many frames from time 0 it takes to reach `duration`.
std::size_t frameCount(Seconds duration, double fps);

BakedMotion bakeClip(const Skeleton& skeleton, const Clip& clip, double fps);

}  // namespace gestura::impl::inline body
