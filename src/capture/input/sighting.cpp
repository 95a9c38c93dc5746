#include "capture/input/sighting.hpp"

#include "capture/input/stand_in.hpp"

namespace gestura::impl::inline capture {
namespace {

constexpr float kFarthest = 1000;  ///< Metres. Also keeps out what is not a number.

void swapSides(Sighting& sighting, Point first, Point last) {
  for (int point = first; point <= last; ++point)
    std::swap(sighting.points[point], sighting.points[onSide(kRight, static_cast<Point>(point))]);
}

float trustIn(const JointSample& joint) {
  if (joint.position == Vec3(0) || !(glm::length(joint.position) < kFarthest)) return 0;
  if (joint.state == JointTracking::Tracked) return 1;
  return joint.state == JointTracking::Inferred ? kInferredTrust : 0;
}

/// A limb ends at a bone that no person has.
void dropImpossibleBones(Sighting& sighting) {
  constexpr std::array<std::array<Point, 2>, 4> kLongBones{{{kShoulderPoint, kElbowPoint},
                                                            {kElbowPoint, kWristPoint},
                                                            {kHipPoint, kKneePoint},
                                                            {kKneePoint, kAnklePoint}}};
  for (const Side side : kSides) {
    for (const auto& [from, to] : kLongBones) {
      const Estimate bone = sighting.bone(side, from, to);
      const float length = glm::length(bone.value);
      if (bone.seen() && (length < 0.03F || length > 1)) sighting.points[onSide(side, to)].trust = 0;
    }
  }
}

/// No waist turns half round: the tracker has swapped the hips, and perhaps the legs with them.
void untangleHips(Sighting& sighting) {
  const Estimate shoulders = sighting.line(kShoulderPoint);
  const auto opposed = [&](Point point) {
    const Estimate line = sighting.line(point);
    return line.seen() && glm::dot(line.value, shoulders.value) <
                              -0.3F * glm::length(line.value) * glm::length(shoulders.value);
  };
  if (shoulders.seen() && opposed(kHipPoint))
    swapSides(sighting, kHipPoint, opposed(kKneePoint) ? kToesPoint : kHipPoint);
}

bool isPlausible(const Sighting& sighting) {
  const Estimate shoulders = sighting.line(kShoulderPoint);
  const float width = glm::length(shoulders.value);
  if (shoulders.seen()) return width > 0.02F && width < 1;
  return sighting.line(kHipPoint).seen();
}

Estimate asDirection(const Estimate& span) {
  const Vec3 direction = unitOr(span.value, Vec3(0));
  return {direction, direction == Vec3(0) ? 0 : span.trust};
}

}  // namespace

Estimate Sighting::pelvis() const {
  const Estimate hips = middle(kHipPoint);
  return hips.seen() ? hips : points[kPelvisPoint];
}

Vec3 Sighting::centre() const {
  const Estimate hips = pelvis();
  return hips.seen() ? hips.value : middle(kShoulderPoint).value - kY * 0.45F;
}

Estimate Sighting::upward() const {
  if (const Estimate whole = torso(); whole.seen()) return asDirection(whole);
  const Estimate upper = between(points[kSpinePoint], middle(kShoulderPoint));
  return asDirection({upper.value, upper.trust * kInferredTrust});
}

Estimate Sighting::leftward() const {
  const Estimate shoulders = line(kShoulderPoint);
  return asDirection(shoulders.seen() ? shoulders : line(kHipPoint));
}

TurnEstimate Sighting::headByEars() const {
  const Estimate forward = between(middle(kEarPoint), points[kNosePoint]);
  if (!forward.seen()) return {};
  const Vec3 left = line(kEarPoint).value;
  return {frameFromXY(left, glm::cross(forward.value, left) * 100.0F), forward.trust};
}

void unflip(Sighting& sighting) {
  swapSides(sighting, kEarPoint, kToesPoint);
  for (Estimate& point : sighting.points) point.trust /= 2;
  sighting.points[kNosePoint].trust = 0;
  for (const Side side : kSides) {
    for (const Point point : {kThumbPoint, kIndexPoint, kLittlePoint, kHeelPoint, kToesPoint})
      sighting.points[onSide(side, point)].trust = 0;
  }
  sighting.thumbward = sighting.fingerward = {};
}

Vec3 SightingReader::toSensor(Vec3 position) const {
  const Vec3 turned = device_->toEngine * position;
  return mirror_ ? mirrored(turned) : turned;
}

std::optional<Sighting> SightingReader::read(const BodyFrame& frame) {
  if (frame.state != SkeletonTracking::Tracked) return std::nullopt;
  Sighting sighting{.time = frame.time, .source = &frame, .isMirrored = mirror_};
  const std::vector<DeviceJoint>& joints = device_->joints;
  for (std::size_t i = 0; i < joints.size(); ++i) {
    if (joints[i].role && frame.joints[i].state == JointTracking::Tracked && trustIn(frame.joints[i]) > 0)
      everSeen_[*joints[i].role] = true;
  }
  const float handedness = glm::determinant(device_->toEngine);
  for (std::size_t i = 0; i < joints.size(); ++i) {
    const DeviceJoint& joint = joints[i];
    const JointSample& sample = frame.joints[i];
    const float trust = trustIn(sample);
    if (trust <= 0) continue;
    const std::optional<Point> role =
        joint.standsInFor && !everSeen_[*joint.standsInFor] ? joint.standsInFor : joint.role;
    if (role) sighting.points[*role] = {toSensor(sample.position), trust};

    if (!joint.axes || !sample.orientation || !isRotation(sample.orientation)) continue;
    const Quat turn = glm::normalize(*sample.orientation) * glm::conjugate(joint.axes->inTPose);
    const Side side = sideOf(joint.axes->bone);
    sighting.thumbward[side] = {toSensor(turn * kZ) * handedness, trust};
    if (asLeft(joint.axes->bone) == kLeftHand)
      sighting.fingerward[side] = {toSensor(turn * kX) * (handedness * outward(side)), trust};
  }
  if (mirror_) {
    swapSides(sighting, kEarPoint, kToesPoint);
    std::swap(sighting.thumbward[kLeft], sighting.thumbward[kRight]);
    std::swap(sighting.fingerward[kLeft], sighting.fingerward[kRight]);
  }
  if (isPlausible(sighting)) {
    bodySeen_ = frame.time;
  } else {
    // A body that drops out for a moment is not replaced.
    if (!frame.hasHandsOrFace() || (bodySeen_ && std::abs(frame.time - *bodySeen_) < 1)) return std::nullopt;
    guessTrunk(headTurnOf(frame.face, device_->toSensor(mirror_)), sighting);
  }
  const bool hasKnee = sighting.at(kLeft, kKneePoint).tracked() || sighting.at(kRight, kKneePoint).tracked();
  sighting.isCloseUp = (device_->hipCentred && !hasKnee) || sighting.isStandIn;
  untangleHips(sighting);
  dropImpossibleBones(sighting);

  const float scale = glm::length(Vec3(frame.floorPlane));
  if (scale > 0.01F && glm::length(frame.floorPlane) < kFarthest) {
    sighting.floor = Vec4(toSensor(Vec3(frame.floorPlane)), frame.floorPlane.w) / scale;
    const Estimate shoulders = sighting.middle(kShoulderPoint);
    const Vec3 body = shoulders.seen() ? shoulders.value : sighting.pelvis().value;
    if (glm::dot(sighting.floor, Vec4(body, 1)) < 0) sighting.floor = -sighting.floor;
  }
  return sighting;
}

}  // namespace gestura::impl::inline capture
