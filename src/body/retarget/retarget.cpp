#include "body/retarget/retarget.hpp"

#include "body/ik/leg.hpp"
#include "body/retarget/fit_arms.hpp"

namespace gestura::impl::inline body {
namespace {

/// How far the tip of a straight foot is above its height in the T-pose.
float tipHeight(const Body& body, Side side, const BoneFrame& foot) {
  return foot.toWorld(body.toeTip[side] - body.joint[onSide(side, kLeftFoot)]).y - body.toeTip[side].y;
}

/// Moves the ankle so that a foot that is `longer` than the source's rolls over its ball without sliding.
Vec3 rollOverBall(Quat foot, Vec3 longer) {
  const float heelRaised = easeBetween(0, 0.1, -(foot * kZ).y) * easeBetween(-0.5, 0.2, (foot * kY).y);
  const Quat heading = frameFromXY(across(foot * kX, kY), kY);
  return across(heading * longer - foot * longer, kY) * heelRaised;
}

void bendToesOnFloor(const Body& body, Side side, const BoneFrame& foot, HumanPose& pose) {
  const Bone toes = onSide(side, kLeftToes);
  const Quat rotation = foot.rotation * pose.rotation[toes];
  const Vec3 span = rotation * (body.toeTip[side] - body.joint[toes]);
  const float lowest = body.toeTip[side].y - foot.toWorld(body.offset(toes)).y;
  if (!body.present[toes] || span.y >= lowest) return;
  const float rise = std::asin(std::clamp(lowest / glm::length(span), -1.0F, 1.0F)) -
                     std::asin(std::clamp(span.y / glm::length(span), -1.0F, 1.0F));
  const Vec3 hinge = unitOr(across(rotation * kX, kY), kX);
  pose.rotation[toes] = glm::conjugate(foot.rotation) * glm::angleAxis(-rise, hinge) * rotation;
}

/// Between a pair of joints, in the T-pose.
Vec3 middleOf(const Body& body, Bone left) { return (body.joint[left] + body.joint[mirrored(left)]) / 2.0F; }

/// The same rotations bend a spine with fewer joints, or with joints at other heights, by another amount.
/// This leans it until the shoulders lie in the source's direction from the pelvis, and returns the chest's
/// turn.
Quat leanLikeSource(const Body& source, const BoneFrames& frames, const Body& target, HumanPose& pose) {
  if (!target.present[kSpine]) return kNoRotation;
  BoneFrames placed;
  for (const Bone bone : {kHips, kSpine, kChest, kUpperChest}) placeBone(target, pose, bone, placed);
  const auto trunkAtRest = [](const Body& body) {
    return middleOf(body, kLeftUpperArm) - middleOf(body, kLeftUpperLeg);
  };
  const auto pelvis = [](const Body& body, const BoneFrames& at) {
    return at[kHips].toWorld(middleOf(body, kLeftUpperLeg) - body.joint[kHips]);
  };
  const auto shoulders = [](const Body& body, const BoneFrames& at) {
    return at[kUpperChest].toWorld(middleOf(body, kLeftUpperArm) - body.joint[kUpperChest]);
  };
  const BoneFrame& hips = placed[kHips];
  const Quat lean = rotationBetween(hips.rotation * trunkAtRest(source),
                                    shoulders(source, frames) - pelvis(source, frames));
  const Vec3 base = pelvis(target, placed);
  const Vec3 top = shoulders(target, placed);
  const Vec3 goal = base + lean * hips.rotation * unitOr(trunkAtRest(target), kY) * glm::distance(base, top);
  const Quat swing = rotationBetween(top - placed[kSpine].position, goal - placed[kSpine].position);
  pose.rotation[kSpine] = glm::conjugate(hips.rotation) * swing * placed[kSpine].rotation;
  const Quat turn = glm::conjugate(placed[kUpperChest].rotation) * swing * placed[kUpperChest].rotation;
  pose.rotation[kNeck] = glm::conjugate(turn) * pose.rotation[kNeck];
  return turn;
}

/// Where `later` would have been as long before `start` as it is after.
Quat reflected(Quat start, Quat later) { return start * glm::conjugate(later) * start; }

PerSide<BoneFrame> loopingFeet(const Body& body, const HumanPose& pose, const HumanPose& start,
                               const HumanPose& later, float amount) {
  PerSide<BoneFrame> feet = footFrames(body, pose);
  const PerSide<BoneFrame> atStart = footFrames(body, start);
  const PerSide<BoneFrame> atLater = footFrames(body, later);
  for (const Side side : kSides) {
    BoneFrame& foot = feet[side];
    foot.position += (2.0F * atStart[side].position - atLater[side].position - foot.position) * amount;
    foot.rotation = blend(foot.rotation, reflected(atStart[side].rotation, atLater[side].rotation), amount);
    foot.position.y -= std::min(0.0F, soleHeight(body, side, foot));
  }
  return feet;
}

constexpr float kSameTurn = 0.5F * kDegree;

/// The largest turn of a bone between two poses.
float gapBetween(const HumanPose& a, const HumanPose& b) {
  float gap = 0;
  for (const Bone bone : kBones) gap = std::max(gap, angleBetween(a.rotation[bone], b.rotation[bone]));
  return gap;
}

float stepAtSeam(std::span<const HumanPose> poses) {
  return std::max(gapBetween(poses[0], poses[1]), gapBetween(poses[poses.size() - 2], poses.back()));
}

}  // namespace

bool endsAFrameEarly(const BodyMotion& motion) {
  return gapBetween(motion.poses.back(), motion.poses[0]) >
         0.02F * kSameTurn + 0.5F * stepAtSeam(motion.poses);
}

Vec3 travelOf(const BodyMotion& motion) {
  const auto steps = static_cast<float>(motion.poses.size() - 1);
  const Vec3 way = across(motion.poses.back().hips - motion.poses[0].hips, kY);
  const float step = glm::distance(motion.poses[0].hips, motion.poses[1].hips);
  if (glm::length(way) < 0.002F + 1.5F * step) return Vec3(0);
  return endsAFrameEarly(motion) ? way * ((steps + 1) / steps) : way;
}

void repeatFirstFrame(BodyMotion& motion) {
  const Vec3 travel = travelOf(motion);
  const std::size_t count = motion.poses.size() + (endsAFrameEarly(motion) ? 1 : 0);
  motion.poses.resize(count);
  motion.poses.back() = motion.poses.front();
  motion.poses.back().hips += travel;
  for (Track<ArmPose>& track : motion.arms) {
    track.frames.resize(count);
    track.frames.back() = track.frames.front();
    track.loops = true;
  }
}

void standOnTarget(const Body& source, const BoneFrames& frames, float floor, const Body& target, float scale,
                   HumanPose& pose) {
  const auto pelvis = [](const Body& body) {
    return (body.offset(kLeftUpperLeg) + body.offset(kRightUpperLeg)) / 2.0F;
  };
  const auto ankleHeight = [](const Body& body) {
    return std::min(body.joint[kLeftFoot].y, body.joint[kRightFoot].y);
  };
  const auto carried = [&](Vec3 point) {
    return (point - kY * (floor + ankleHeight(source))) * scale + kY * ankleHeight(target);
  };
  pose.hips = carried(frames[kHips].toWorld(pelvis(source))) - pose.rotation[kHips] * pelvis(target);

  PerSide<BoneFrame> feet;
  PerSide<float> lifts{};
  for (const Side side : kSides) {
    const BoneFrame& foot = frames[onSide(side, kLeftFoot)];
    const Bone hip = onSide(side, kLeftUpperLeg);
    // Wider hips need a wider stance. Turning the difference with the foot keeps a planted foot still.
    const Vec3 wider = kX * (target.offset(hip).x - source.offset(hip).x * scale);
    const Bone toes = onSide(side, kLeftToes);
    feet[side] = {carried(foot.position) + across(foot.rotation * wider, kY) +
                      rollOverBall(foot.rotation, target.offset(toes) - source.offset(toes) * scale),
                  foot.rotation};
    lifts[side] = std::max(0.0F, soleHeight(source, side, foot) - floor) * scale;
    float correction = lifts[side] - soleHeight(target, side, feet[side]);
    if (!target.present[toes] && source.present[toes])
      correction = std::max(correction, -tipHeight(target, side, feet[side]));
    feet[side].position.y += correction;
    pose.hips.y += correction / 2;
  }
  keepKneeBend(target, feet, pose);
  // A foot in the air has no place to keep, so its leg keeps the source's angles.
  const PerSide<BoneFrame> swinging = footFrames(target, pose);
  for (const Side side : kSides) {
    const float free = easeBetween(0.02F, 0.2F, lifts[side] / target.legLength());
    feet[side].position += (swinging[side].position - feet[side].position) * free;
    feet[side].position.y -= std::min(0.0F, soleHeight(target, side, feet[side]));
  }
  plantFeet(target, feet, pose);
  for (const Side side : kSides) bendToesOnFloor(target, side, feet[side], pose);
}

bool sameProportions(const Body& a, const Body& b) {
  return std::ranges::all_of(
      kBones, [&](Bone bone) { return glm::distance(a.offset(bone), b.offset(bone)) < 1e-4F; });
}

BodyMotion retarget(const HumanMotion& motion, const Physique& target, Height height) {
  const Physique& source = *motion.performer;
  const float floor = floorOf(motion);
  const bool native = sameProportions(source.body, target.body);
  BodyMotion result{.fps = motion.fps, .body = target.body};
  std::vector<ArmsSample> samples;
  for (const BoneFrames& frames : motion.frames) {
    HumanPose& pose = result.poses.emplace_back(poseOf(frames));
    samples.push_back(sampleArms(source, frames, pose));
    if (!native) keepDirections(samples.back(), leanLikeSource(source.body, frames, target.body, pose));
    if (samples.size() > 1) unwrap(samples.back(), samples[samples.size() - 2]);
    if (height == Height::AsMade && native && std::abs(floor) < 0.03F) continue;
    standOnTarget(source.body, frames, floor, target.body, target.body.legLength() / source.body.legLength(),
                  pose);
  }
  const FitOptions options{motion.fps, native, true};
  result.arms = fitArms(target, samples, result.poses, options);
  for (std::size_t frame = 0; frame < result.poses.size(); ++frame) {
    for (const Side side : kSides)
      poseArm(target.body, side, result.arms[side].frames[frame], result.poses[frame]);
  }
  return result;
}

bool loopsByItself(const BodyMotion& motion) {
  const std::vector<HumanPose>& poses = motion.poses;
  return poses.size() > 2 && std::abs(poses.back().hips.y - poses[0].hips.y) < 0.01F &&
         gapBetween(poses.back(), poses[0]) < kSameTurn + 1.3F * stepAtSeam(poses);
}

void closeLoop(BodyMotion& motion) {
  for (Track<ArmPose>& track : motion.arms) track.loops = true;
  if (loopsByItself(motion) && travelOf(motion) == Vec3(0)) return repeatFirstFrame(motion);
  constexpr float kBlendSeconds = 0.8F;
  const std::size_t last = motion.poses.size() - 1;
  const std::size_t span = std::min(last / 2, static_cast<std::size_t>(kBlendSeconds * motion.fps));
  for (std::size_t back = 0; back <= span && last > 0; ++back) {
    const float amount = span == 0 ? 1 : easeBetween(static_cast<double>(span), 0, static_cast<double>(back));
    const HumanPose& start = motion.poses[0];
    const HumanPose& later = motion.poses[back];
    HumanPose& pose = motion.poses[last - back];
    const std::optional<PerSide<BoneFrame>> feet =
        motion.body ? std::optional(loopingFeet(*motion.body, pose, start, later, amount)) : std::nullopt;
    pose.hips += (2.0F * start.hips - later.hips - pose.hips) * amount;
    for (const Bone bone : kBones) {
      pose.rotation[bone] =
          blend(pose.rotation[bone], reflected(start.rotation[bone], later.rotation[bone]), amount);
    }
    if (feet && back > 0) plantFeet(*motion.body, *feet, pose);
    for (Track<ArmPose>& track : motion.arms) {
      std::vector<ArmPose>& frames = track.frames;
      frames[last - back] = weightedSum(Term{1 - amount, frames[last - back]}, Term{2 * amount, frames[0]},
                                        Term{-amount, frames[back]});
    }
  }
}

}  // namespace gestura::impl::inline body
