#include "capture/solve/shoulders.hpp"

#include "capture/calibrate/performer_body.hpp"

namespace gestura::impl::inline capture {
namespace {

Vec3 shoulderJoint(const Body& body, const BoneFrames& frames, Side side) {
  return frames[onSide(side, kLeftShoulder)].toWorld(body.offset(onSide(side, kLeftUpperArm)));
}

/// Adds a turn, given in engine space, to a bone.
void turnBone(Bone bone, Quat turn, const BoneFrames& frames, HumanPose& pose) {
  pose.rotation[bone] =
      glm::normalize(glm::conjugate(frames[parentOf(bone)].rotation) * turn * frames[bone].rotation);
}

void aimSpine(const Body& body, Vec3 pelvis, Vec3 direction, BoneFrames& frames, HumanPose& pose) {
  const Vec3 pivot = frames[kSpine].position;
  const Vec3 lever =
      (shoulderJoint(body, frames, kLeft) + shoulderJoint(body, frames, kRight)) / 2.0F - pivot;
  const Vec3 aside = across(pelvis - pivot, direction);
  const float along = std::sqrt(std::max(1e-4F, glm::dot(lever, lever) - glm::dot(aside, aside)));
  turnBone(kSpine, rotationBetween(lever, aside + direction * along), frames, pose);
  placeTorso(body, pose, frames);
}

/// A clavicle rises readily, and hardly drops.
void liftClavicle(const Body& body, Side side, Vec3 goal, const BoneFrames& frames, HumanPose& pose) {
  const Bone clavicle = onSide(side, kLeftShoulder);
  const Vec3 span = body.offset(onSide(side, kLeftUpperArm));
  const float length = std::hypot(span.x, span.y);
  if (length < 0.01F * torsoLength(body)) return;
  const float height = frames[kUpperChest].toLocal(goal).y - body.offset(clavicle).y;
  const float lift = std::asin(std::clamp(height / length, -0.95F, 0.95F)) - std::asin(span.y / length);
  const float eased =
      lift > 0 ? softLimit(lift, 18 * kDegree, 32 * kDegree) : -softLimit(-lift, 7 * kDegree, 14 * kDegree);
  pose.rotation[clavicle] = fromRotationVector(kZ * (eased * outward(side)));
}

}  // namespace

void placeTorso(const Body& body, const HumanPose& pose, BoneFrames& frames) {
  for (const Bone bone : {kHips, kSpine, kChest, kUpperChest, kLeftShoulder, kRightShoulder})
    placeBone(body, pose, bone, frames);
}

void fitShoulders(const Body& body, Vec3 torso, Vec3 leftward, HumanPose& pose) {
  BoneFrames frames;
  placeTorso(body, pose, frames);
  const Vec3 pelvis = frames[kHips].toWorld(pelvisInHips(body));
  const Vec3 direction = unitOr(torso, kY);
  aimSpine(body, pelvis, direction, frames, pose);
  const Vec3 half = leftward * (widthAt(body, kLeftUpperArm) / 2);
  for (const Side side : kSides)
    liftClavicle(body, side, pelvis + torso + half * outward(side), frames, pose);
  placeTorso(body, pose, frames);
  const Vec3 line = shoulderJoint(body, frames, kLeft) - shoulderJoint(body, frames, kRight);
  turnBone(kUpperChest, rotationBetween(line, leftward), frames, pose);
  placeTorso(body, pose, frames);
  aimSpine(body, pelvis, direction, frames, pose);
}

}  // namespace gestura::impl::inline capture
