#include "schedule/tracks/host_animation.hpp"

#include <utility>

#include "body/ik/avoidance.hpp"
#include "body/model/motion_limits.hpp"
#include "body/retarget/retarget.hpp"
#include "body/retarget/same_skeleton.hpp"

namespace gestura::impl::inline schedule {
namespace {

/// From 0 to 1: how far both thighs are raised.
float seatedShare(const HumanPose& pose) {
  const auto raised = [&](Bone thigh) { return (pose.rotation[kHips] * pose.rotation[thigh] * -kY).y; };
  return easeBetween(-0.75, -0.55, std::min(raised(kLeftUpperLeg), raised(kRightUpperLeg)));
}

bool isSound(const Transform& node) {
  const float turn = glm::dot(node.rotation, node.rotation);
  return turn > 0.25F && turn < 4 && glm::dot(node.translation, node.translation) < 1e18F &&
         glm::dot(node.scale, node.scale) < 1e18F;
}

Transform between(const Transform& from, const Transform& to, float amount) {
  if (from == to) return from;
  return {glm::mix(from.translation, to.translation, amount), blend(from.rotation, to.rotation, amount),
          glm::mix(from.scale, to.scale, amount)};
}

}  // namespace

void HostFrame::read(const Avatar& avatar, std::span<Mat4> room, bool withArms) {
  computeWorld(avatar.rig.skeleton(), nodes, room);
  const BoneFrames frames = avatar.rig.framesIn(room);
  human = poseOf(frames);
  if (!withArms) return;

  const Physique& physique = *avatar.physique;
  const float seated = seatedShare(human);
  for (const Side side : kSides) {
    ArmPose& arm = arms[side] = measureArm(physique.body, frames, side);
    arm.hosted = 1;
    // It may be pressed against the body, or a little inside it.
    arm.bodyOverlap = arm.handOverlap = arm.forearmOverlap = arm.elbowOverlap = 0.025F * physique.size();
    if (seated == 0) continue;
    const Trunk trunk(physique.body, human);
    const HandProbes hand(physique, side, {physique.body, trunk, side, arm.clavicle}, arm,
                          solveArm({physique.body, side}, arm));
    const float depth = handIntrusion(physique, trunk, hand, 1).depth;
    arm.bodyOverlap = std::max(arm.bodyOverlap, depth);
    arm.worldFixed = seated * easeBetween(-0.12F * physique.size(), -0.06F * physique.size(), depth);
  }
}

void HostAnimation::overlayTrunk(Seconds time, HumanPose& pose) const {
  const Span span = spanAt(time);
  blendTrunks(span.from.human, span.to.human, span.amount, pose);
  pose.hips += span.travel;
}

void HostAnimation::overlayArm(Side side, Seconds time, ArmPose& arm) const {
  const Span span = spanAt(time);
  ArmPose next = span.to.arms[side];
  unwrap(next, span.from.arms[side]);
  arm = blend(span.from.arms[side], next, span.amount);
}

void HostAnimation::poseAt(Seconds time, std::span<Transform> nodes, HumanPose& human) const {
  const Span span = spanAt(time);
  if (&span.from == &span.to) {
    std::memcpy(static_cast<void*>(nodes.data()), span.from.nodes.data(), nodes.size_bytes());
    human = span.from.human;
    return;
  }
  for (std::size_t node = 0; node < nodes.size(); ++node)
    nodes[node] = between(span.from.nodes[node], span.to.nodes[node], span.amount);
  blendTrunks(span.from.human, span.to.human, span.amount, human);
  for (const Bone bone : kBones) {
    if (asLeft(bone) >= kLeftShoulder)
      human.rotation[bone] =
          blendByChord(span.from.human.rotation[bone], span.to.human.rotation[bone], span.amount);
  }
}

HostPose::HostPose(const Avatar& avatar, const Mask& parts)
    : avatar_(&avatar),
      parts_(parts),
      counts_(parts == Mask{} ? std::vector(avatar.rig.tPose().size(), true)
                              : maskedNodes(avatar.rig, parts)),
      frame_{avatar.rig.tPose()},
      world_(frame_.nodes.size()) {}

GESTURA_HOT bool HostPose::set(std::span<const Transform> nodes, Seconds now) {
  for (std::size_t node = 0; node < counts_.size(); ++node) {
    if (counts_[node] && !isSound(nodes[node])) return false;
  }
  for (std::size_t node = 0; node < counts_.size(); ++node) {
    if (counts_[node]) frame_.nodes[node] = nodes[node];
  }
  if (now > time_) {
    timeBefore_ = std::exchange(time_, now);
    armsBefore_ = frame_.arms;
  }
  frame_.read(*avatar_, world_, parts_ == Mask{});
  return true;
}

void HostPose::overlayTrunk(Seconds time, HumanPose& pose) const {
  if (parts_ == Mask{}) return HostAnimation::overlayTrunk(time, pose);
  if (parts_.lowerBody) pose.hips = frame_.human.hips;
  for (const Bone bone : kBones) {
    if (leavesAlone(parts_, partsOf(bone))) pose.rotation[bone] = frame_.human.rotation[bone];
  }
}

/// It goes on at its speed for a frame, so that a gesture which is planned between two frames finds it
/// moving.
void HostPose::overlayArm(Side side, Seconds time, ArmPose& arm) const {
  constexpr Seconds kLongestFrame = 0.25;
  const Seconds step = time_ - timeBefore_;
  arm = frame_.arms[side];
  if (time == time_ || step > kLongestFrame) return;
  ArmPose before = armsBefore_[side];
  unwrap(before, arm);
  arm = blend(arm, before, static_cast<float>(std::clamp((time_ - time) / step, -1.5, 1.0)));
}

bool HostPose::isSeated() const { return seatedShare(frame_.human) > 0.5F; }

/// Never inlined, so that bindings/wasm/split.mjs can set it aside.
[[gnu::noinline, gnu::used]] HostClip::HostClip(const Avatar& performer, const Clip& clip,
                                                const Avatar& avatar) {
  // Frames fall on the clip's keys, and on its end.
  const double keys =
      std::max(1.0, std::round(double{clip.duration} * std::clamp(clip.frameRate, 1.0F, 240.0F)));
  const double keyRate = clip.duration > 0 ? keys / clip.duration : 30;
  checkBakedLength(clip.duration, keyRate, avatar.rig.skeleton(), performer.model.file);
  fps_ = keyRate;
  BodyMotion motion =
      retarget(readMotion(performer, clip, static_cast<float>(fps_)), *avatar.physique, Height::AsMade);
  std::optional<std::vector<Pose>> copied;
  if (loopsByItself(motion)) {
    copied = copyMotion(performer, clip, avatar, fps_, false);
    travel_ = travelOf(motion);
    repeatFirstFrame(motion);
  } else {
    closeLoop(motion);
  }
  std::vector<Mat4> room(avatar.rig.tPose().size());
  frames_.resize(std::max<std::size_t>(motion.poses.size(), 2), {avatar.rig.tPose()});
  for (std::size_t i = 0; i < frames_.size(); ++i) {
    if (copied && (i < copied->size() || travel_ == Vec3(0))) {
      frames_[i].nodes = (*copied)[i % copied->size()];
    } else {
      avatar.rig.apply(motion.poses[i % motion.poses.size()], frames_[i].nodes);
    }
    frames_[i].read(avatar, room);
  }
}

bool HostClip::isSeated() const {
  return std::ranges::all_of(frames_, [](const HostFrame& frame) { return seatedShare(frame.human) > 0.5F; });
}

HostAnimation::Span HostClip::spanAt(Seconds time) const {
  const auto length = static_cast<double>(frames_.size() - 1);
  const double rounds = std::floor(time * fps_ / length);
  const double position = time * fps_ - rounds * length;
  const std::size_t frame = std::min(static_cast<std::size_t>(std::max(position, 0.0)), frames_.size() - 2);
  return {frames_[frame], frames_[frame + 1], static_cast<float>(position - static_cast<double>(frame)),
          travel_ * static_cast<float>(rounds)};
}

}  // namespace gestura::impl::inline schedule
