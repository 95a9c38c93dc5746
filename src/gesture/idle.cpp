#include "gesture/idle.hpp"

#include "body/arm.hpp"
#include "body/leg.hpp"
#include "gesture/keypoint_motion.hpp"
#include "gesture/torso.hpp"

namespace gestura::impl {

HumanMotion breathingIdle(const std::shared_ptr<const Physique>& performer, const HumanPose& stance) {
  constexpr int kLoopFrames = 600;
  constexpr float kFps = 30;
  const Body& body = performer->body;
  const BoneFrames standing = boneFrames(body, stance);
  const PerSide<BoneFrame> feet = footFrames(body, stance);

  HumanMotion motion{performer, kFps};
  for (int frame = 0; frame <= kLoopFrames; ++frame) {
    // Every signal makes a whole number of cycles in the loop's twenty seconds.
    const float phase = 2 * kPi * static_cast<float>(frame) / kLoopFrames;
    const auto wave = [&](float cycles, float shift) { return std::sin(cycles * phase + shift); };
    const float breath = -std::cos(5 * phase + 0.35F * wave(5, 1) + 0.5F * wave(1, 0));
    const float weight = std::tanh(1.5F * (0.8F * wave(1, 0) + 0.35F * wave(3, 0)));  // +1 on the left foot.
    const float sway = 0.6F * wave(2, 1) + 0.4F * wave(7, 2);

    TorsoOffset offset{.hips = {0.017F * weight, -0.0016F * weight * weight, 0.004F * sway}};
    offset.turns[kHips] = Vec3(0, 1.0F * wave(2, 3), 1.5F * weight) * kDegree;
    offset.turns[kSpine] = Vec3(0.3F * breath + 0.3F * sway, -0.4F * wave(2, 3), -0.9F * weight) * kDegree;
    offset.turns[kChest] = Vec3(-0.6F * breath, 0, -0.8F * weight) * kDegree;
    offset.turns[kUpperChest] = Vec3(-0.6F * breath, 0, -0.3F * weight) * kDegree;
    offset.turns[kNeck] = Vec3(0.6F * breath, -0.5F * wave(2, 3), 0.4F * weight) * kDegree;
    offset.turns[kHead] =
        Vec3(0.2F * breath + 0.7F * wave(4, 1), 1.1F * wave(3, 4) + 0.5F * wave(8, 0), 0.7F * wave(3, 1)) *
        kDegree;
    HumanPose pose = stance;
    addOffset(offset, body.legLength(), pose);
    plantFeet(body, feet, pose);

    for (const Side side : kSides) {
      const float shift = side == kLeft ? 0 : 2.1F;
      ArmPose arm = measureArm(body, standing, side);
      arm.clavicle.z += 0.7F * kDegree * breath;
      // Hanging arms stay plumb while the chest tilts.
      const Vec3 plumb(0.012F * weight * outward(side), 0, -0.014F * breath + 0.008F * wave(3, shift));
      arm.wrist = glm::normalize(arm.wrist + plumb * std::max(0.0F, -arm.wrist.y)) * glm::length(arm.wrist);
      arm.twist += 2 * kDegree * wave(2, shift);
      for (Vec3& joint : arm.fingers) joint.z += 1.2F * kDegree * wave(3, 1 + shift);
      poseArm(body, side, arm, pose);
    }
    motion.frames.push_back(boneFrames(body, pose));
  }
  return motion;
}

Posture neutralPosture(const std::string& name) {
  const auto source = [](std::optional<float>) {
    const std::shared_ptr<const Physique> adult = standardPhysique();
    return breathingIdle(adult, neutralStance(adult->body));
  };
  return {name, std::make_shared<const Asset>(name, source, FixedTimes{}, NoiseRequest{})};
}

Posture postureFromFirstFrame(const std::string& name, const AssetPtr& clip) {
  const auto source = [clip](std::optional<float>) {
    const HumanMotion& motion = clip->motion.get();
    return breathingIdle(motion.performer, poseOf(motion.frames.front()));
  };
  return {name, std::make_shared<const Asset>(name, source, FixedTimes{}, NoiseRequest{})};
}

}  // namespace gestura::impl
