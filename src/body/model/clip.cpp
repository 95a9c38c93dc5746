#include "body/model/clip.hpp"

namespace gestura::impl::inline body {
namespace {

float between(float a, float b, float amount) { return a + (b - a) * amount; }
Vec3 between(Vec3 a, Vec3 b, float amount) { return a + (b - a) * amount; }
Quat between(Quat a, Quat b, float amount) { return a == b ? a : blend(a, b, amount); }

template <typename Value>
void sampleInto(Value& value, const Curve<Value>& curve, float time) {
  if (curve.times.empty()) return;
  const auto next =
      static_cast<std::size_t>(std::ranges::upper_bound(curve.times, time) - curve.times.begin());
  if (next == 0 || next == curve.times.size()) {
    value = next == 0 ? curve.values.front() : curve.values.back();
    return;
  }
  const float amount = (time - curve.times[next - 1]) / (curve.times[next] - curve.times[next - 1]);
  value = between(curve.values[next - 1], curve.values[next], amount);
}

}  // namespace

float sample(const Curve<float>& curve, float time) {
  float value = 0;
  sampleInto(value, curve, time);
  return value;
}

Quat sample(const Curve<Quat>& curve, float time) {
  Quat value = kNoRotation;
  sampleInto(value, curve, time);
  return value;
}

Pose samplePose(const Skeleton& skeleton, const Clip& clip, float time) {
  Pose pose = skeleton.restPose();
  for (const NodeTrack& track : clip.tracks) {
    Transform& local = pose[track.node];
    sampleInto(local.translation, track.translation, time);
    sampleInto(local.rotation, track.rotation, time);
    sampleInto(local.scale, track.scale, time);
  }
  return pose;
}

Pose BakedMotion::poseAt(Seconds time) const {
  const double position = std::clamp(time * fps, 0.0, static_cast<double>(frames.size() - 1));
  const auto index = static_cast<std::size_t>(position);
  const auto amount = static_cast<float>(position - static_cast<double>(index));
  Pose pose = frames[index];
  const Pose& next = frames[std::min(index + 1, frames.size() - 1)];
  for (std::size_t node = 0; node < pose.size(); ++node) {
    pose[node] = {between(pose[node].translation, next[node].translation, amount),
                  between(pose[node].rotation, next[node].rotation, amount),
                  between(pose[node].scale, next[node].scale, amount)};
  }
  return pose;
}

std::size_t frameCount(Seconds duration, double fps) {
  constexpr double kRounding = 0.02;  // Frames. Stored times are rounded, and must not add a frame.
  return static_cast<std::size_t>(std::max(0.0, std::ceil(duration * fps - kRounding))) + 1;
}

BakedMotion bakeClip(const Skeleton& skeleton, const Clip& clip, double fps) {
  BakedMotion motion{.name = clip.name, .fps = fps};
  for (std::size_t frame = 0; frame < frameCount(clip.duration, fps); ++frame) {
    motion.frames.push_back(samplePose(skeleton, clip, static_cast<float>(motion.timeOf(frame))));
  }
  return motion;
}

}  // namespace gestura::impl::inline body
