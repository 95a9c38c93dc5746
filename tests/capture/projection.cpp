#include "capture/projection.hpp"

#include "body/ik/leg.hpp"
#include "capture/solve/blend_poses.hpp"

namespace gestura::test {
using namespace impl;

namespace {

Quat sensorRotation(const Shot& shot) {
  return glm::angleAxis(shot.yawDegrees * kDegree, kY) * glm::angleAxis(-shot.pitchDegrees * kDegree, kX) *
         glm::angleAxis(shot.rollDegrees * kDegree, kZ);
}

Vec3 pointOf(const BoneFrames& frames, Point point) {
  const Side side = point >= kFirstRightPoint ? kRight : kLeft;
  const auto on = [&](Bone left, Vec3 local = Vec3(0)) {
    return frames[isSided(left) ? onSide(side, left) : left].toWorld(asSide(side, local));
  };
  switch (side == kLeft ? point : point - kFirstRightPoint + kEarPoint) {
    case kPelvisPoint:
      return on(kHips);
    case kNeckBasePoint:
      return on(kNeck);
    case kHeadPoint:
      return on(kHead, {0, 0.08F, 0});
    case kNosePoint:
      return on(kHead, {0, 0.04F, 0.11F});
    case kEarPoint:
      return on(kHead, {0.075F, 0.06F, 0});
    case kShoulderPoint:
      return on(kLeftUpperArm);
    case kElbowPoint:
      return on(kLeftLowerArm);
    case kWristPoint:
      return on(kLeftHand);
    case kHandPoint:
      return on(kLeftHand, {0.08F, 0, 0});
    case kHandTipPoint:
      return on(kLeftHand, {0.16F, -0.02F, 0});
    case kThumbPoint:
      return on(kLeftHand, {0.07F, -0.01F, 0.055F});
    case kIndexPoint:
      return on(kLeftHand, {0.1F, 0, 0.025F});
    case kLittlePoint:
      return on(kLeftHand, {0.09F, 0, -0.03F});
    case kHipPoint:
      return on(kLeftUpperLeg);
    case kKneePoint:
      return on(kLeftLowerLeg);
    case kAnklePoint:
      return on(kLeftFoot);
    case kHeelPoint:
      return on(kLeftFoot, {0, -0.05F, -0.04F});
    case kToesPoint:
      return on(kLeftToes);
    default:
      return on(kChest);
  }
}

Point roleIn(const Device& device, const DeviceJoint& joint) {
  if (joint.standsInFor && std::ranges::count(device.joints, joint.standsInFor, &DeviceJoint::role) == 0)
    return *joint.standsInFor;
  return joint.role.value_or(kSpinePoint);
}

bool isOnLimb(Point point) {
  const int left = point >= kFirstRightPoint ? point - kFirstRightPoint + kEarPoint : point;
  return left >= kElbowPoint && left != kHipPoint;
}

}  // namespace

Vec3 scatter(Random& random) {
  Vec3 sum(0);
  for (int i = 0; i < 9; ++i) sum[i % 3] += random.between(-1, 1);
  return sum;
}

float tiltDegrees(const Shot& shot) { return angleBetween(sensorRotation(shot) * kY, kY) / kDegree; }

Recording project(const HumanMotion& motion, const Device& device, const Shot& shot) {
  Random random(shot.seed);
  const Quat turn = sensorRotation(shot);
  const Mat3 toDevice = glm::transpose(device.toEngine) * glm::mat3_cast(glm::conjugate(turn));
  Recording recording{"projection", device};
  std::vector<int> inferredFor(device.joints.size(), 0);
  std::vector<Vec3> errors(device.joints.size());
  int lostFor = 0;
  for (std::size_t i = 0; i < motion.frames.size(); i += 2) {
    const BoneFrames& frames = motion.frames[i];
    BodyFrame& frame =
        recording.frames.emplace_back(BodyFrame{.time = static_cast<double>(i) / 60, .id = shot.id});
    frame.joints.resize(device.joints.size());
    if (i > 0 && random.between(0, 1) < shot.dropouts) lostFor = 1 + static_cast<int>(random.below(4));
    if (lostFor-- > 0) continue;
    if (shot.floorPlane) frame.floorPlane = Vec4(toDevice * kY, shot.height);
    const Vec3 origin = device.hipCentred
                            ? (frames[kLeftUpperLeg].position + frames[kRightUpperLeg].position) / 2.0F
                            : Vec3(0, shot.height, 3);
    for (std::size_t j = 0; j < device.joints.size(); ++j) {
      const DeviceJoint& joint = device.joints[j];
      const Point role = roleIn(device, joint);
      if (isOnLimb(role) && inferredFor[j] <= 0 && random.between(0, 1) < shot.dropouts) {
        inferredFor[j] = 1 + static_cast<int>(random.below(8));
        errors[j] = scatter(random) * 0.04F;
      }
      const bool inferred = inferredFor[j]-- > 0;
      const Vec3 error = scatter(random) * (device.noise * shot.noise) + (inferred ? errors[j] : Vec3(0));
      frame.joints[j] = {toDevice * (pointOf(frames, role) + error - origin), std::nullopt,
                         inferred && shot.states ? JointTracking::Inferred : JointTracking::Tracked};
      if (!joint.axes || !shot.orientations) continue;
      const Quat wobble = fromRotationVector(scatter(random) * (3 * kDegree * shot.noise));
      const Quat hand = wobble * frames[onSide(sideOf(joint.axes->bone), kLeftHand)].rotation;
      const Quat bone = rotationBetween(hand * kX, frames[joint.axes->bone].rotation * kX) * hand;
      frame.joints[j].orientation =
          glm::quat_cast(toDevice * glm::mat3_cast(bone * joint.axes->inTPose) * glm::determinant(toDevice));
    }
  }
  return recording;
}

HumanMotion afterStance(const HumanPose& stance, float seconds, const HumanMotion& motion) {
  const Body& body = motion.performer->body;
  const BoneFrame& hips = motion.frames.front()[kHips];
  const BoneFrame place{across(hips.position, kY), glm::angleAxis(twistAngle(hips.rotation, kY), kY)};
  const float floor = floorOf(body, motion.frames);
  HumanMotion moved = motion;
  for (BoneFrames& frames : moved.frames) {
    for (BoneFrame& frame : frames)
      frame = {place.toLocal(frame.position - kY * floor), glm::conjugate(place.rotation) * frame.rotation};
  }
  HumanPose standing = stance;
  standing.hips = kY * (standing.hips.y - soleHeight(body, kLeft, footFrames(body, stance)[kLeft]));
  HumanMotion result{motion.performer, 60};
  for (int i = 0; i < static_cast<int>((seconds + 0.5F) * 60); ++i) {
    const float amount = easeBetween(seconds, seconds + 0.5, i / 60.0);
    result.frames.push_back(boneFrames(body, blendPoses(standing, poseOf(moved.frames.front()), amount)));
  }
  result.frames.insert(result.frames.end(), moved.frames.begin(), moved.frames.end());
  return result;
}

void aimArm(Side side, Vec3 upper, Vec3 lower, HumanPose& pose) {
  const Quat turn = rotationBetween(kX, upper);
  pose.rotation[onSide(side, kLeftUpperArm)] = asSide(side, turn);
  pose.rotation[onSide(side, kLeftLowerArm)] =
      asSide(side, rotationBetween(kX, glm::conjugate(turn) * lower));
}

HumanMotion acted(float seconds, const std::function<void(float, HumanPose&)>& act) {
  HumanMotion motion{standardPhysique(), 60};
  const Body& body = motion.performer->body;
  for (int i = 0; i <= static_cast<int>(seconds * 60); ++i) {
    HumanPose pose = tPose(body);
    for (const Side side : kSides) aimArm(side, {0.2F, -1, 0}, {0.2F, -1, 0.3F}, pose);
    act(static_cast<float>(i) / 60, pose);
    motion.frames.push_back(boneFrames(body, pose));
  }
  return motion;
}

HumanMotion routine() {
  const Body body = standardBody();
  return acted(6.5F, [&](float time, HumanPose& pose) {
    HumanPose waving = pose;
    aimArm(kRight, {1, -0.6F, 0.5F}, {0.5F * std::sin(9 * time), 1, 0.5F}, waving);
    pose = blendPoses(pose, waving, easeBetween(2, 2.6, time) * easeBetween(4.2, 3.6, time));
    pose = blendPoses(pose, tPose(body), easeBetween(2.1, 1.5, time));
    const float depth = easeBetween(4, 5, time) * easeBetween(6, 5, time);
    pose.hips += Vec3(0, -0.3F, -0.15F) * depth;
    pose.rotation[kHips] = glm::angleAxis(0.4F * depth, kX);
    plantFeet(body, footFrames(body, tPose(body)), pose);
  });
}

}  // namespace gestura::test
