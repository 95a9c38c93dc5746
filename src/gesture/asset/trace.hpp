#pragma once

#include <vector>

#include "body/retarget/human_motion.hpp"

namespace gestura::impl::inline gesture {

/// Each frame's wrist, in the chest's frame.
std::vector<Vec3> wristPath(const HumanMotion& motion, Side side);

/// A point in the hand, in the chest's frame, so that a flick of the wrist counts as movement. Metres for the
/// standard adult.
Vec3 handPoint(const Physique& performer, const BoneFrames& frames, Side side);

/// The first index from `from` towards `to` that satisfies `test`, else `to`.
template <typename Test>
int firstFrom(int from, int to, Test test) {
  const int step = to >= from ? 1 : -1;
  while (from != to && !test(from)) from += step;
  return from;
}

/// One swell of speed, between two dips. In frames.
struct Move {
  int begin = 0;
  int peak = 0;
  int end = 0;
};

/// The smoothed paths of the two points by which a gesture is read, in metres for the standard adult.
/// Distances and speeds are those of the pair together.
struct Trace {
  float fps;
  PerSide<std::vector<Vec3>> paths;
  std::vector<float> speed;
  float jitter = 0;  ///< The speed that noise alone gives it.

  Trace(const PerSide<std::vector<Vec3>>& raw, float fps);

  int last() const { return static_cast<int>(speed.size()) - 1; }
  int frames(Seconds time) const { return static_cast<int>(std::round(time * fps)); }
  Seconds time(int frame) const { return static_cast<Seconds>(frame) / fps; }

  float distance(int from, int to) const;

  /// The farthest that it gets from where `move` begins, or from its first frame.
  float extent(const Move& move) const;
  float farthest() const { return extent({0, 0, last()}); }

  float length(const Move& move) const;

  /// They cover every frame, and there is at least one.
  std::vector<Move> moves() const;
};

Trace traceHands(const HumanMotion& motion);

/// The face and the crown, in the world, for nods and shakes.
Trace traceHead(const HumanMotion& motion);

/// Hands that go less far than this are still.
inline constexpr float kLeastTravel = 0.03F;

}  // namespace gestura::impl::inline gesture
