#include "gesture/asset/trace.hpp"

#include <numeric>

#include "core/linear.hpp"

namespace gestura::impl::inline gesture {
namespace {

float apart(const PerSide<std::vector<Vec3>>& a, int inA, const PerSide<std::vector<Vec3>>& b, int inB) {
  return std::hypot(glm::distance(a[kLeft][inA], b[kLeft][inB]),
                    glm::distance(a[kRight][inA], b[kRight][inB]));
}

template <typename Point>
Trace traceOf(const HumanMotion& motion, Point point) {
  PerSide<std::vector<Vec3>> raw;
  for (const BoneFrames& frames : motion.frames) {
    for (const Side side : kSides) raw[side].push_back(point(frames, side));
  }
  return {raw, motion.fps};
}

}  // namespace

std::vector<Vec3> wristPath(const HumanMotion& motion, Side side) {
  std::vector<Vec3> path;
  path.reserve(motion.frames.size());
  for (const BoneFrames& frames : motion.frames) {
    path.push_back(frames[kUpperChest].toLocal(frames[onSide(side, kLeftHand)].position));
  }
  return path;
}

Vec3 handPoint(const Physique& performer, const BoneFrames& frames, Side side) {
  constexpr float kBeyondWrist = 0.12F;
  const float size = performer.size();
  const Vec3 point = frames[onSide(side, kLeftHand)].toWorld(kX * (outward(side) * kBeyondWrist * size));
  return frames[kUpperChest].toLocal(point) / size;
}

Trace::Trace(const PerSide<std::vector<Vec3>>& raw, float fps) : fps(fps), speed(raw[kLeft].size()) {
  constexpr float kBlur = 0.045F;  // Seconds.
  for (const Side side : kSides) paths[side] = smoothed(raw[side], kBlur * fps);
  std::vector<float> removed(speed.size());
  for (int i = 0; i <= last(); ++i) {
    speed[i] = distance(std::max(i - 1, 0), std::min(i + 1, last())) * fps / 2;
    removed[i] = apart(raw, i, paths, i);
  }
  // In the calmest quarter of the frames, what the blur removes is noise.
  const auto calm = removed.begin() + last() / 4;
  std::ranges::nth_element(removed, calm);
  jitter = 0.4F * *calm / kBlur;
}

float Trace::distance(int from, int to) const { return apart(paths, from, paths, to); }

float Trace::extent(const Move& move) const {
  float most = 0;
  for (int i = move.begin; i <= move.end; ++i) most = std::max(most, distance(move.begin, i));
  return most;
}

float Trace::length(const Move& move) const {
  return std::accumulate(speed.begin() + move.begin, speed.begin() + move.end, 0.0F) / fps;
}

std::vector<Move> Trace::moves() const {
  constexpr float kDip = 0.75F;  // Of the peaks on both sides.
  const auto dips = [&](int low, int high) { return speed[low] < kDip * speed[high] - jitter / 2; };
  std::vector<Move> found(1);
  for (int i = 1; i <= last(); ++i) {
    Move& move = found.back();
    const bool dipped = move.end > move.peak;
    if (!dipped && speed[i] >= speed[move.peak]) {
      move.peak = i;
    } else if (dipped ? speed[i] <= speed[move.end] : dips(i, move.peak)) {
      move.end = i;
    } else if (dipped && dips(move.end, i)) {
      found.push_back({move.end, i});
    }
  }
  found.back().end = last();
  return found;
}

Trace traceHands(const HumanMotion& motion) {
  return traceOf(motion, [&](const BoneFrames& frames, Side side) {
    return handPoint(*motion.performer, frames, side);
  });
}

Trace traceHead(const HumanMotion& motion) {
  const float size = motion.performer->size();
  return traceOf(motion, [&](const BoneFrames& frames, Side side) {
    return frames[kHead].toWorld((side == kLeft ? kZ : kY) * (0.2F * size)) / size;
  });
}

}  // namespace gestura::impl::inline gesture
