#include "body/ik/leg.hpp"

#include <vector>

#include "core/simd/scalar.hpp"

namespace gestura::impl::inline body {
namespace {

#include "body/ik/leg.inc"

Vec3 hipJoint(const Body& body, const HumanPose& pose, Side side) {
  return pose.hips + pose.rotation[kHips] * body.offset(onSide(side, kLeftUpperLeg));
}

}  // namespace

void reachFoot(const Body& body, Side side, const BoneFrame& goal, HumanPose& pose) {
  const Bone upper = onSide(side, kLeftUpperLeg);
  const Bone lower = onSide(side, kLeftLowerLeg);
  const Bone foot = onSide(side, kLeftFoot);
  Quat thigh = pose.rotation[kHips] * pose.rotation[upper];
  Quat shin = thigh * pose.rotation[lower];
  bendLeg(body.offset(lower), body.offset(foot), goal.position - hipJoint(body, pose, side), thigh, shin);
  pose.rotation[upper] = glm::conjugate(pose.rotation[kHips]) * thigh;
  pose.rotation[lower] = glm::conjugate(thigh) * shin;
  pose.rotation[foot] = glm::conjugate(shin) * goal.rotation;
}

PerSide<BoneFrame> footFrames(const Body& body, const HumanPose& pose) {
  PerSide<BoneFrame> feet;
  for (const Side side : kSides) {
    BoneFrame frame{pose.hips, pose.rotation[kHips]};
    for (const Bone left : {kLeftUpperLeg, kLeftLowerLeg, kLeftFoot})
      frame = childFrame(body, pose, onSide(side, left), frame);
    feet[side] = frame;
  }
  return feet;
}

float soleHeight(const Body& body, Side side, const BoneFrame& foot) {
  const Bone toes = onSide(side, kLeftToes);
  return std::min(foot.position.y - body.joint[onSide(side, kLeftFoot)].y,
                  foot.toWorld(body.offset(toes)).y - body.joint[toes].y);
}

float floorOf(const Body& body, std::span<const BoneFrames> motion) {
  std::vector<float> heights;
  heights.reserve(motion.size());
  for (const BoneFrames& frames : motion) {
    heights.push_back(
        std::min(soleHeight(body, kLeft, frames[kLeftFoot]), soleHeight(body, kRight, frames[kRightFoot])));
  }
  const auto usual = heights.begin() + static_cast<std::ptrdiff_t>(heights.size() / 4);
  std::ranges::nth_element(heights, usual);
  return *usual;
}

void keepKneeBend(const Body& body, const PerSide<BoneFrame>& feet, HumanPose& pose) {
  const PerSide<BoneFrame> posed = footFrames(body, pose);
  float rise = 0;
  float total = 10;  // With no nearly straight leg to stand on, the hips stay.
  for (const Side side : kSides) {
    const float length = body.lengthTo(onSide(side, kLeftLowerLeg)) + body.lengthTo(onSide(side, kLeftFoot));
    const Vec3 hip = hipJoint(body, pose, side);
    const float stretch = glm::distance(hip, posed[side].position);
    const Vec3 span = hip - feet[side].position;
    const float height = std::sqrt(std::max(0.0F, stretch * stretch - span.x * span.x - span.z * span.z));
    const float weight =
        easeBetween(0.5F * length, 0.75F * length, std::min(height, span.y)) / (1.004F - stretch / length);
    rise += weight * (height - span.y);
    total += weight;
  }
  pose.hips.y += rise / total;
}

void plantFeet(const Body& body, const PerSide<BoneFrame>& feet, HumanPose& pose) {
  float sink = 0;
  for (const Side side : kSides) {
    const float length = body.lengthTo(onSide(side, kLeftLowerLeg)) + body.lengthTo(onSide(side, kLeftFoot));
    sink = std::max(sink, sinkFor(length, hipJoint(body, pose, side) - feet[side].position));
  }
  pose.hips.y -= sink;
  for (const Side side : kSides) reachFoot(body, side, feet[side], pose);
}

PerSide<BoneFrame> blendFeet(PerSide<BoneFrame> from, const PerSide<BoneFrame>& to, float amount) {
  for (const Side side : kSides) {
    from[side] = {glm::mix(from[side].position, to[side].position, amount),
                  blend(from[side].rotation, to[side].rotation, amount)};
  }
  return from;
}

}  // namespace gestura::impl::inline body
