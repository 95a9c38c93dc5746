#include "gesture/style/path_keys.hpp"

namespace gestura::impl::inline gesture {
namespace {

void addVias(const std::vector<ArmPose>& frames, int from, int to, float tolerance, std::vector<int>& keys) {
  const Vec3 start = frames[from].wrist;
  const Vec3 chord = frames[to].wrist - start;
  int farthest = from;
  float widest = tolerance;
  for (int frame = from + 1; frame < to; ++frame) {
    const Vec3 offset = frames[frame].wrist - start;
    const float stray = glm::distance(
        offset, chord * saturate(glm::dot(offset, chord) / std::max(glm::dot(chord, chord), 1e-9F)));
    if (stray <= widest) continue;
    widest = stray;
    farthest = frame;
  }
  if (farthest == from) return;
  addVias(frames, from, farthest, tolerance, keys);
  keys.push_back(farthest);
  addVias(frames, farthest, to, tolerance, keys);
}

}  // namespace

PathKeys findPathKeys(const Track<ArmPose>& arm, std::optional<int> stroke, float size) {
  const std::vector<ArmPose>& frames = arm.frames;
  const int last = static_cast<int>(frames.size()) - 1;
  std::vector<float> speeds;
  speeds.reserve(frames.size());
  for (int frame = 0; frame <= last; ++frame) {
    speeds.push_back(
        glm::distance(frames[std::min(frame + 1, last)].wrist, frames[std::max(frame - 1, 0)].wrist) *
        arm.fps / 2);
  }
  speeds = smoothed(speeds, 0.02F * arm.fps);

  const int apart = std::max(1, static_cast<int>(0.12F * arm.fps));
  const auto crowds = [&](int frame, int goal) { return std::abs(frame - goal) < apart; };
  PathKeys keys{.goals = {0}};
  for (int frame = 1; frame < last; ++frame) {
    const bool stops = speeds[frame] < 0.3F * size && speeds[frame] <= speeds[frame - 1] &&
                       speeds[frame] < speeds[frame + 1];
    const bool free =
        !crowds(frame, keys.goals.back()) && !crowds(frame, last) && !(stroke && crowds(frame, *stroke));
    if (frame == stroke || (stops && free)) keys.goals.push_back(frame);
  }
  keys.goals.push_back(last);

  keys.all = {0};
  for (std::size_t i = 1; i < keys.goals.size(); ++i) {
    addVias(frames, keys.goals[i - 1], keys.goals[i], 0.09F * size, keys.all);
    keys.all.push_back(keys.goals[i]);
  }
  return keys;
}

}  // namespace gestura::impl::inline gesture
