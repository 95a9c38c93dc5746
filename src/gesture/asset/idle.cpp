#include "gesture/asset/idle.hpp"

#include "body/ik/arm.hpp"
#include "body/ik/leg.hpp"
#include "gesture/asset/keypoint_motion.hpp"
#include "gesture/asset/torso.hpp"

namespace gestura::impl::inline gesture {
namespace {

/// Nobody stands with the feet level and alike. They are the same in every posture, so that none has to step.
void staggerFeet(const Body& body, HumanPose& pose) {
  PerSide<BoneFrame> feet = footFrames(body, pose);
  feet[kLeft] = {feet[kLeft].position + Vec3(-0.012F, 0, -0.022F) * body.legLength(),
                 glm::angleAxis(3 * kDegree, kY)};
  feet[kRight] = {feet[kRight].position + Vec3(0.004F, 0, 0.022F) * body.legLength(), kNoRotation};
  plantFeet(body, feet, pose);
}

/// Onto a seat behind the feet, which stay where they are.
void sitDown(const Body& body, HumanPose& pose) {
  const PerSide<BoneFrame> feet = footFrames(body, pose);
  pose.hips += Vec3(0, -0.96F, -0.95F) * body.lengthTo(kLeftLowerLeg);
  pose.rotation[kHips] = glm::angleAxis(-6 * kDegree, kX);
  pose.rotation[kSpine] = pose.rotation[kChest] = glm::angleAxis(4 * kDegree, kX);
  for (const Side side : kSides) {
    pose.rotation[onSide(side, kLeftUpperLeg)] =
        glm::angleAxis(5 * kDegree * outward(side), kY) * glm::angleAxis(-82 * kDegree, kX);
    pose.rotation[onSide(side, kLeftLowerLeg)] = glm::angleAxis(88 * kDegree, kX);
  }
  plantFeet(body, feet, pose);
}

}  // namespace

HumanMotion breathingIdle(const std::shared_ptr<const Physique>& performer, const HumanPose& stance,
                          float sway) {
  constexpr int kLoopFrames = 600;
  constexpr float kFps = 30;
  const Body& body = performer->body;
  const BoneFrames standing = boneFrames(body, stance);
  const PerSide<BoneFrame> feet = footFrames(body, stance);

  HumanMotion motion{performer, kFps};
  for (int frame = 0; frame <= kLoopFrames; ++frame) {
    // Every signal makes a whole number of cycles in the loop's twenty seconds.
    const float phase = 2 * kPi * static_cast<float>(frame) / kLoopFrames;
    const auto wave = [&](float cycles, float shift) { return sway * std::sin(cycles * phase + shift); };
    const float breath = -std::cos(5 * phase + 0.35F * std::sin(5 * phase + 1) + 0.5F * std::sin(phase));
    const float weight = std::tanh(1.5F * (0.8F * wave(1, 0) + 0.35F * wave(3, 0)));  // +1 on the left foot.
    const float lean = 0.6F * wave(2, 1) + 0.4F * wave(7, 2);

    TorsoOffset offset{.hips = {0.017F * weight, -0.0016F * weight * weight, 0.004F * lean}};
    offset.turns[kHips] = Vec3(0, 1.0F * wave(2, 3), 1.5F * weight) * kDegree;
    offset.turns[kSpine] = Vec3(0.3F * breath + 0.3F * lean, -0.4F * wave(2, 3), -0.9F * weight) * kDegree;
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

void pinRestingHands(const Physique& physique, BodyMotion& motion) {
  for (const Side side : kSides) {
    float pinned = 0;
    const HumanPose& first = motion.poses.front();
    const ArmsSample sample = sampleArms(physique, boneFrames(physique.body, first), first);
    for (const Anchor& anchor : sample.arms[side].anchors)
      pinned += anchor.place >= Place::Waist ? anchor.weight : 0;
    for (ArmPose& arm : motion.arms[side].frames) arm.worldFixed = easeBetween(0.3, 0.7, pinned);
  }
}

Posture writtenPosture(const std::string& name, const WrittenPosture& written) {
  const auto source = [written](std::optional<float>) {
    const std::shared_ptr<const Physique> adult = standardPhysique();
    HumanPose stance = neutralStance(adult->body);
    staggerFeet(adult->body, stance);
    if (written.seated) sitDown(adult->body, stance);
    for (const Side side : kSides) {
      if (!written.arms[side]) continue;
      ArmPose arm = solveKeypoint(*adult, stance, *written.arms[side]);
      shareTwist(adult->body, side, arm);
      poseArm(adult->body, side, arm, stance);
    }
    constexpr float kSeatedSway = 0.25F;
    return breathingIdle(adult, stance, written.seated ? kSeatedSway : 1);
  };
  const auto asset = std::make_shared<Asset>(name, source, FixedTimes{}, NoiseRequest{});
  asset->isWritten = true;
  asset->isSeated = written.seated;
  return {name, asset};
}

Posture postureFromFirstFrame(const std::string& name, const AssetPtr& clip) {
  const auto source = [clip](std::optional<float>) {
    const HumanMotion& motion = clip->motion.get();
    return breathingIdle(motion.performer, poseOf(motion.frames.front()));
  };
  return {name, std::make_shared<const Asset>(name, source, FixedTimes{}, NoiseRequest{})};
}

}  // namespace gestura::impl::inline gesture
