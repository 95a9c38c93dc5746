#include "capture/hand/hand_reader.hpp"

#include <span>

#include "capture/input/stand_in.hpp"

namespace gestura::impl::inline capture {
namespace {

/// Misfits: of taking a hand for the other one than the tracker says, and of not taking it at all.
constexpr float kRelabelling = 0.5F;
constexpr float kDiscarding = 0.9F;

/// A glove that tells only how its joints are turned is given an adult's hand.
void placeByOrientations(const DeviceHand& profile, std::span<const JointSample> joints, Side label,
                         const Mat3& toSensor, HandPoints& hand) {
  static const Body kAdult = standardBody();
  const auto turnOf = [&](int point) -> std::optional<Mat3> {
    const int joint = profile.jointWith[point];
    if (joint < 0 || joints[joint].state == JointTracking::NotTracked ||
        !isRotation(joints[joint].orientation))
      return std::nullopt;
    return toSensor * glm::mat3_cast(glm::normalize(*joints[joint].orientation)) *
           glm::transpose((*profile.axes)[label]);
  };
  const std::optional<Mat3> wrist = turnOf(kHandWrist);
  if (!wrist) return;
  hand.has[kHandWrist] = true;
  for (int finger = 0; finger < kFingerCount; ++finger) {
    const Bone first = fingerBone(label, finger, 0);
    hand.at[handPoint(finger, 0)] = *wrist * kAdult.offset(first);
    hand.has[handPoint(finger, 0)] = true;
    for (int i = 0; i < 3; ++i) {
      const int point = handPoint(finger, i);
      const std::optional<Mat3> turn = turnOf(point);
      if (!turn) break;
      const Vec3 end = i < 2 ? kAdult.joint[first + i + 1] : kAdult.fingertip[label][finger];
      hand.at[point + 1] =
          hand.at[point] + *turn * kX * (outward(label) * glm::distance(end, kAdult.joint[first + i]));
      hand.has[point + 1] = true;
    }
  }
}

}  // namespace

std::optional<HandReader::Hand> HandReader::handIn(const Sighting& sighting, Side label) const {
  const Side named = sighting.isMirrored ? opposite(label) : label;
  const std::vector<JointSample>& joints = sighting.source->hands[named];
  if (joints.empty()) return std::nullopt;
  const DeviceHand& profile = device_->hand;
  const Mat3 toSensor = device_->toSensor(sighting.isMirrored);
  HandPoints points;
  for (int point = 0; point < kHandPointCount; ++point) {
    const int joint = profile.jointWith[point];
    if (joint < 0 || joints[joint].state == JointTracking::NotTracked) continue;
    const Vec3 position = joints[joint].position;
    points.has[point] = glm::dot(position, position) < 1e12F && (position != Vec3(0) || point == kHandWrist);
    if (points.has[point]) points.at[point] = toSensor * position;
  }
  std::optional<PalmAxes> palm = palmOf(points);
  if (!palm && profile.axes) {
    placeByOrientations(profile, joints, named, toSensor, points = {});
    palm = palmOf(points);
  }
  if (!palm) return std::nullopt;
  return Hand{points, *palm, leftness(points, *palm)};
}

const PalmAxes* HandReader::recentPalm(Side side, Seconds time) const {
  constexpr Seconds kLapse = 0.3;
  const std::optional<LastPalm>& last = last_[side];
  return last && std::abs(time - last->time) < kLapse ? &last->palm : nullptr;
}

float HandReader::misfit(const Hand& hand, Side side, const Sighting& sighting) const {
  float sum = -std::clamp(hand.leftness * outward(side), -1.0F, 1.0F);
  if (!device_->hand.turnsPalm) return sum;
  if (const PalmAxes* before = recentPalm(side, sighting.time)) {
    sum -= 0.4F * (glm::dot(before->fingerward, hand.palm.fingerward) +
                   glm::dot(before->thumbward, hand.palm.thumbward));
  }
  if (sighting.isStandIn) return sum;
  const Estimate& wrist = sighting.at(side, kWristPoint);
  if (!wrist.tracked()) return sum + 0.3F;
  if (device_->hand.isPlaced && hand.points.at[kHandWrist] != Vec3(0))
    sum += 3 * easeBetween(0.05, 0.3, glm::distance(wrist.value, hand.points.at[kHandWrist]));
  const Estimate forearm = sighting.bone(side, kElbowPoint, kWristPoint);
  if (!forearm.seen()) return sum;
  return sum + 1.5F * easeBetween(0.3, -0.6, glm::dot(unitOr(forearm.value, kY), hand.palm.fingerward));
}

void HandReader::settleArm(const Hand* hand, Side side, Sighting& sighting) const {
  Estimate& wrist = sighting.points[onSide(side, kWristPoint)];
  Estimate& elbow = sighting.points[onSide(side, kElbowPoint)];
  const bool turns = device_->hand.turnsPalm;
  const bool lately = recentPalm(side, sighting.time) != nullptr;
  if (hand != nullptr && turns) {
    const Vec3 place = hand->points.at[kHandWrist];
    const bool placed = device_->hand.isPlaced && place != Vec3(0);
    if (placed || wrist.seen()) wrist = {placed ? place : wrist.value, 1};
    if (wrist.seen() ? !elbow.seen() : sighting.isStandIn) guessArm(side, hand->palm.fingerward, sighting);
    sighting.fingerward[side] = {hand->palm.fingerward, kFineTrust};
    sighting.thumbward[side] = {hand->palm.thumbward, kFineTrust};
  }
  // The body's few points of a hand would only blur the palm, or jerk it when the hand drops out for a
  // moment.
  for (int point = kHandPoint; point <= kLittlePoint && turns && lately; ++point)
    sighting.points[onSide(side, static_cast<Point>(point))].trust = 0;

  if (!sighting.isCloseUp) return;
  // A camera invents what is outside its picture. The elbow of a hand in view is a good guess, though.
  if (wrist.tracked() || lately) {
    if (elbow.seen()) elbow.trust = std::max(elbow.trust, 0.7F);
  } else {
    wrist.trust = 0;
    if (!elbow.tracked()) elbow.trust = 0;
  }
}

PerSide<std::optional<FingerAngles>> HandReader::read(Sighting& sighting) {
  const PerSide<std::optional<Hand>> hands{handIn(sighting, kLeft), handIn(sighting, kRight)};
  PerSide<const Hand*> given{};
  float least = INFINITY;
  for (const bool swapped : {false, true}) {
    PerSide<const Hand*> way{};
    float sum = 0;
    for (const Side label : kSides) {
      const std::optional<Hand>& hand = hands[label];
      if (!hand) continue;
      const Side side = swapped ? opposite(label) : label;
      const float own = misfit(*hand, side, sighting) + (swapped ? kRelabelling : 0);
      if (own < kDiscarding) way[side] = &*hand;
      sum += std::min(own, kDiscarding);
    }
    if (sum >= least) continue;
    least = sum;
    given = way;
  }

  PerSide<std::optional<FingerAngles>> fingers;
  for (const Side side : kSides) {
    if (const Hand* hand = given[side]) {
      fingers[side] =
          measureFingers(hand->points, hand->palm, side, easeBetween(0.003, 0.012, device_->noise));
      last_[side] = {hand->palm, sighting.time};
    }
    settleArm(given[side], side, sighting);
  }
  return fingers;
}

}  // namespace gestura::impl::inline capture
