#include "gesture/asset/gesture.hpp"

#include "gesture/asset/trace.hpp"

namespace gestura::impl::inline gesture {
namespace {

/// 1 is the least that a viewer reads as the arm taking part: by the wrist, the hand or the shoulder.
float activity(const HumanMotion& motion, const Gesture& gesture, Side side) {
  constexpr float kWristTravel = 0.045F;
  constexpr float kHandTurn = 30 * kDegree;
  constexpr float kShrug = 9 * kDegree;
  const std::vector<Vec3> path = wristPath(motion, side);
  const ArmSample& first = gesture.arms.front().arms[side];
  float most = 0;
  for (std::size_t frame = 0; frame < path.size(); ++frame) {
    const ArmSample& arm = gesture.arms[frame].arms[side];
    most = std::max(
        {most,
         glm::distance(path[frame], path[0]) / (kWristTravel * std::min(1.0F, motion.performer->size())),
         angleBetween(arm.hand, first.hand) / kHandTurn,
         glm::distance(arm.pose.clavicle, first.pose.clavicle) / kShrug});
  }
  return most;
}

}  // namespace

Gesture makeGesture(const HumanMotion& motion, const SyncTimes& sync, const NoiseRequest& noise) {
  Gesture gesture{
      .sync = sync, .stance = poseOf(motion.frames.front()), .noise = noise, .performer = motion.performer};
  gesture.torso.fps = motion.fps;
  for (const BoneFrames& frames : motion.frames) {
    const HumanPose pose = poseOf(frames);
    ArmsSample arms = sampleArms(*motion.performer, frames, pose);
    if (!gesture.arms.empty()) unwrap(arms, gesture.arms.back());
    gesture.arms.push_back(std::move(arms));
    gesture.torso.frames.push_back(offsetBetween(gesture.stance, pose, motion.performer->body.legLength()));
  }

  const PerSide<float> active{activity(motion, gesture, kLeft), activity(motion, gesture, kRight)};
  const float busier = std::max(active[kLeft], active[kRight]);
  for (const Side side : kSides)
    gesture.moves[side] = active[side] >= std::min(1.0F, std::max(0.2F, 0.6F * busier));
  return gesture;
}

Gesture mirrored(Gesture gesture) {
  for (ArmsSample& sample : gesture.arms) sample = mirrored(std::move(sample));
  for (TorsoOffset& offset : gesture.torso.frames) {
    offset.hips = mirrored(offset.hips);
    for (Vec3& turn : offset.turns) turn = -mirrored(turn);
  }
  gesture.stance = mirrored(gesture.stance);
  std::swap(gesture.moves[kLeft], gesture.moves[kRight]);
  if (gesture.noise.joints) gesture.noise.joints = mirrored(*gesture.noise.joints);
  return gesture;
}

}  // namespace gestura::impl::inline gesture
