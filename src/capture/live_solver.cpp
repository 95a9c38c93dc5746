#include "capture/live_solver.hpp"

#include "capture/solve/blend_poses.hpp"
#include "capture/solve/carry.hpp"

namespace gestura::impl::inline capture {
namespace {

constexpr Seconds kLongestStep = 0.5;  ///< After a longer gap, the filters know nothing.
constexpr float kCrossFade = 0.6F;

/// Unlike measureArm, it believes the upper arm's rotation until the elbow is well bent, so that a tracker's
/// jitter does not spin the swivel of a straight arm.
ArmPose armOf(const Body& body, const HumanPose& pose, Side side) {
  const auto local = [&](Bone left) { return asSide(side, pose.rotation[onSide(side, left)]); };
  const Quat upper = local(kLeftShoulder) * local(kLeftUpperArm);
  const Quat lower = upper * local(kLeftLowerArm);
  const ArmLengths lengths(body, side);
  ArmPose arm{.wrist = upper * kX * lengths.upper + lower * kX * lengths.lower,
              .clavicle = toRotationVector(local(kLeftShoulder))};
  arm.wrist = shortOfFullFold(arm.wrist, 0.4F * lengths.reach(), 0.3F * lengths.reach());
  const float bent = easeBetween(0.97, 0.8, glm::dot(upper * kX, lower * kX));
  arm.swivel = swivelTowards(arm.wrist, upper * (kX - kZ * (1 - bent)));
  orientHand(lengths, lower * local(kLeftHand), arm);
  shareTwist(body, side, arm);
  return arm;
}

/// Takes `arm` back towards `last` until no bone turns fast on the way. An ArmPose's angles spin where the
/// wrist nears the shoulder or the back, where no arm goes but a tracker may.
void calm(const ArmLengths& lengths, const ArmPose& last, float seconds, ArmPose& arm) {
  const float most = std::min(9.5F * 60 * seconds, 25.0F) * kDegree;  // In each half of the way.
  const float leastCosine = std::cos(most / 2);
  const auto near = [&](const SolvedArm& a, const SolvedArm& b) {
    return std::min({std::abs(glm::dot(a.upper, b.upper)), std::abs(glm::dot(a.lower, b.lower)),
                     std::abs(glm::dot(a.hand, b.hand))}) >= leastCosine;
  };
  const SolvedArm from = solveArm(lengths, last);
  for (int tries = 0; tries < 12; ++tries) {
    const SolvedArm halfway = solveArm(lengths, blend(last, arm, 0.5F));
    if (near(from, halfway) && near(halfway, solveArm(lengths, arm))) return;
    arm = blend(last, arm, 0.75F);
  }
}

}  // namespace

LiveSolver::LiveSolver(const Device& device, const Physique& target, Seconds patience)
    : device_(&device),
      target_(&target),
      calibrator_(patience),
      hands_(device),
      faces_(device),
      flow_{FootingTracker(device.hipCentred)} {}

void LiveSolver::restart() {
  flow_ = {FootingTracker(device_->hipCentred)};
  left_ = pose_;
  sinceRestart_ = 0;
}

void LiveSolver::changePerformer() {
  calibrator_.forget();
  palms_ = {};
  hands_ = HandReader(*device_);
  faces_ = FaceReader(*device_);
  time_.reset();
}

LivePose LiveSolver::followPerformer(const Sighting& sighting, float seconds) {
  const Setup& setup = calibrator_.setup();
  const Body& body = setup.body;
  palms_.learn(sighting);
  const Cues& cues = flow_.filter.next(measureCues(sighting, setup, palms_), seconds);
  Footing footing = flow_.footing.next(cues, body, seconds);
  const float leeway = footLeeway(1.5F * device_->noise);
  for (const Side side : kSides) {
    Foot& foot = footing.feet[side];
    foot.ankleHeld = flow_.pins[side][0].hold(foot.ankle, body.joint[kLeftFoot].y, leeway, seconds);
    foot.toesHeld = flow_.pins[side][1].hold(foot.toes, body.joint[kLeftToes].y, leeway, seconds);
  }
  const HumanPose pose = flow_.solver.solve(cues, footing, setup, seconds);
  BoneFrames frames;
  for (const Bone bone : kBones) {
    if (!isFinger(bone)) placeBone(body, pose, bone, frames);
  }
  LivePose carried{Carrier(body, target_->body).carry(pose, frames)};
  flow_.clearer.clear(*target_, handContact(body, frames), seconds, carried.trunk);
  for (const Side side : kSides) carried.arms[side] = armOf(target_->body, carried.trunk, side);

  // What a camera leaves out of its picture is the character's own.
  const Seen seen = seenIn(cues);
  for (const Side side : kSides)
    carried.shown.arm[side] = std::lerp(1.0F, easeBetween(0, 0.5, seen.arm[side]), ease(closeUp_));
  carried.torso = 1 - ease(standIn_);
  carried.shown.legs = device_->hipCentred ? seen.legs : carried.torso;
  return carried;
}

void LiveSolver::followHandsAndFace(const Sighting& sighting,
                                    const PerSide<std::optional<FingerAngles>>& hands, float seconds,
                                    LivePose& pose) {
  static const HandShape kRelaxed = relaxedHand();
  for (const Side side : kSides) {
    const auto [angles, trust] =
        fingers_[side].next(fingerTraits(device_->noise), hands[side], relaxedAngles(), seconds);
    pose.arms[side].fingers = trust > 0 ? shapeOf(angles, target_->body, side) : kRelaxed;
    pose.shown.fingers[side] = std::max(trust, pose.shown.arm[side]);
  }
  const auto [face, trust] = face_.next(kFaceTraits, faces_.read(sighting), {}, seconds);
  pose.face = {trust > 0 ? withinRange(face.pose) : face.pose, face.gazing};
  pose.shown.face = trust;
}

const LivePose& LiveSolver::solve(Sighting sighting) {
  const Seconds step = time_ ? sighting.time - *time_ : -1;
  const bool broken = step < 0 || step > kLongestStep;
  const float seconds = broken ? 1 / device_->fps : std::max(static_cast<float>(step), 1e-3F);
  time_ = sighting.time;
  if (broken) flips_ = {};
  flips_.check(sighting);
  const PerSide<std::optional<FingerAngles>> hands = hands_.read(sighting);
  faces_.learn(sighting);
  const float drift = broken ? 1 : seconds / kCrossFade;
  closeUp_ = saturate(closeUp_ + (sighting.isCloseUp ? drift : -drift));
  standIn_ = saturate(standIn_ + (sighting.isPlaced() ? -drift : drift));
  if (calibrator_.watch(sighting) || broken) restart();

  LivePose next = followPerformer(sighting, seconds);
  sinceRestart_ += seconds;
  if (sinceRestart_ >= kCrossFade) left_.reset();
  if (left_) {
    const float amount = ease(sinceRestart_ / kCrossFade);
    next.trunk = blendPoses(left_->trunk, next.trunk, amount);
    for (const Side side : kSides) next.arms[side] = blend(left_->arms[side], next.arms[side], amount);
    next.shown = blend(left_->shown, next.shown, amount);
  }
  for (const Side side : kSides) {
    if (pose_) calm({target_->body, side}, pose_->arms[side], seconds, next.arms[side]);
  }
  followHandsAndFace(sighting, hands, seconds, next);
  allowOverlaps(*target_, {target_->body, next.trunk}, next.arms);
  return pose_.emplace(next);
}

}  // namespace gestura::impl::inline capture
