#include "capture/live_solver.hpp"

#include "capture/blend_poses.hpp"
#include "capture/carry.hpp"

namespace gestura::impl {
namespace {

constexpr Seconds kLongestStep = 0.5;  ///< After a longer gap, the filters know nothing.
constexpr float kCrossFade = 0.6F;

/// Unlike measureArm, it believes the upper arm's rotation until the elbow is well bent, so that a tracker's
/// jitter does not spin the swivel of a straight arm.
ArmPose armOf(const Body& body, const HumanPose& pose, Side side) {
  static const HandShape kRelaxed = relaxedHand();
  const auto local = [&](Bone left) { return asSide(side, pose.rotation[onSide(side, left)]); };
  const Quat upper = local(kLeftShoulder) * local(kLeftUpperArm);
  const Quat lower = upper * local(kLeftLowerArm);
  const ArmLengths lengths(body, side);
  ArmPose arm{.wrist = upper * kX * lengths.upper + lower * kX * lengths.lower,
              .clavicle = toRotationVector(local(kLeftShoulder)),
              .fingers = kRelaxed};
  const float bent = easeBetween(0.97, 0.8, glm::dot(upper * kX, lower * kX));
  arm.swivel = swivelTowards(arm.wrist, upper * (kX - kZ * (1 - bent)));
  orientHand(lengths, lower * local(kLeftHand), arm);
  shareTwist(body, side, arm);
  return arm;
}

}  // namespace

LiveSolver::LiveSolver(const Device& device, const Body& target, Seconds patience)
    : device_(&device), target_(&target), calibrator_(patience), flow_{FootingTracker(device.hipCentred)} {}

void LiveSolver::restart() {
  flow_ = {FootingTracker(device_->hipCentred)};
  left_ = pose_;
  sinceRestart_ = 0;
}

void LiveSolver::changePerformer() {
  calibrator_.forget();
  palms_ = {};
  time_.reset();
}

HumanPose LiveSolver::followPerformer(const Sighting& sighting, float seconds) {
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
  return Carrier(body, *target_).carry(boneFrames(body, flow_.solver.solve(cues, footing, setup, seconds)));
}

const LivePose& LiveSolver::solve(Sighting sighting) {
  const Seconds step = time_ ? sighting.time - *time_ : -1;
  const bool broken = step < 0 || step > kLongestStep;
  const float seconds = broken ? 1 / device_->fps : std::max(static_cast<float>(step), 1e-3F);
  time_ = sighting.time;
  if (broken) flips_ = {};
  flips_.check(sighting);
  if (calibrator_.watch(sighting) || broken) restart();

  LivePose next{followPerformer(sighting, seconds)};
  for (const Side side : kSides) next.arms[side] = armOf(*target_, next.trunk, side);
  sinceRestart_ += seconds;
  if (sinceRestart_ >= kCrossFade) left_.reset();
  if (left_) {
    const float amount = ease(sinceRestart_ / kCrossFade);
    next.trunk = blendPoses(left_->trunk, next.trunk, amount);
    for (const Side side : kSides) next.arms[side] = blend(left_->arms[side], next.arms[side], amount);
  }
  // These angles wrap where no arm goes, but a tracker may.
  for (const Side side : kSides) {
    for (float ArmPose::* angle : {&ArmPose::swivel, &ArmPose::twist, &ArmPose::forearmRoll}) {
      const float most = 15 * 60 * kDegree * seconds;
      const float last = pose_ ? pose_->arms[side].*angle : next.arms[side].*angle;
      next.arms[side].*angle = std::clamp(next.arms[side].*angle, last - most, last + most);
    }
  }
  return pose_.emplace(next);
}

}  // namespace gestura::impl
