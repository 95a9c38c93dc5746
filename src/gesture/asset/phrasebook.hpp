#pragma once

#include <vector>

#include "body/ik/hand_shape.hpp"
#include "core/linear.hpp"
#include "gesture/asset/speaker.hpp"

namespace gestura::impl::inline gesture {

/// One arm of somebody who talks, as an ArmPose has it, but in arm lengths.
struct RecordedArm {
  using IsLinear = void;

  float raised = 0;  ///< From 0, at that person's rest, to 1.
  Vec3 wrist{0};
  float swivel = 0;
  float twist = 0;
  float deviation = 0;
  float extension = 0;
  Vec3 clavicle{0};
  float handOverlap = 0;
  float hasFingers = 0;  ///< From 0, if they were not seen, to 1.
  HandShape fingers{};
};

/// Turns are rotation vectors against the world, from the person's usual bearing.
struct RecordedTrunk {
  using IsLinear = void;

  static constexpr float kKneeBend = 15 * kDegree;  ///< Of the free knee beyond the other, for a weight of 1.

  Vec3 head{0};
  Vec3 chest{0};
  Vec3 pelvis{0};
  Vec2 hips{0};       ///< To the left and forwards, in leg lengths.
  float weight = 0;   ///< 1 on the left leg, and -1 on the right.
  float hasLegs = 0;  ///< From 0, if they were not seen standing, to 1. The last three count as far.
  float hasArms = 0;
};

RecordedTrunk mirrored(const RecordedTrunk& trunk);

/// A speaker's recorded motion, which fits any body. Times are seconds on one clock, where its stretches lie
/// end to end.
struct Phrasebook {
  static constexpr float kFps = 30;
  static constexpr float kLongest = 600;

  struct Stroke {
    float time;      ///< That belongs on an accent's vowel.
    float strength;  ///< From 0 to 1, among this person's.
  };

  Speaker dials;  ///< Those that describe it as it is. It is restyled by how far a delivery's differ.
  PerSide<Track<RecordedArm>> arms{{{kFps}, {kFps}}};
  Track<RecordedTrunk> trunk{kFps};
  std::vector<int> stretches;  ///< The frames at which unbroken motion begins, from 0.
  std::vector<float> phrases;  ///< When each begins.
  std::vector<Stroke> strokes;

  /// Of the pose and its velocity. The distance between two says how much a join would show.
  using Signature = std::array<float, 20>;
  static constexpr int kStep = 6;  ///< Frames between the entries of the next two, which `index` makes.
  std::vector<Signature> signatures;
  PerSide<Track<RecordedArm>> homes{{{kFps / kStep}, {kFps / kStep}}};  ///< The arms without their strokes.

  void index();

  float duration() const { return static_cast<float>(trunk.frames.size()) / kFps; }

  /// The times of the first and the last frame of the stretch that holds `time`.
  Vec2 stretchAt(float time) const;
};

}  // namespace gestura::impl::inline gesture
