#include "capture/hand/finger_angles.hpp"

#include <span>

namespace gestura::impl::inline capture {
namespace {

constexpr Vec3 kAlongThumb{0.70710678F, 0, 0.70710678F};
constexpr Vec3 kThumbToPalm{0.70710678F, 0, -0.70710678F};  ///< The axis that takes it there.
constexpr float kLastJointShare = 0.67F;  ///< Of the middle joint's flexion, in a finger that moves freely.

/// The least and the most, in degrees.
constexpr std::array<Vec2, 3> kFlexionLimits{{{-30, 100}, {-8, 110}, {-12, 85}}};
constexpr std::array<Vec2, 4> kSpreadLimits{{{-18, 30}, {-20, 20}, {-25, 15}, {-40, 28}}};
constexpr std::array<Vec2, 3> kThumbInLimits{{{-30, 45}, {-35, 65}, {-35, 80}}};
constexpr std::array<Vec2, 3> kThumbDownLimits{{{-20, 65}, {-40, 45}, {-50, 45}}};

float within(float angle, Vec2 degrees) {
  return std::clamp(angle, degrees.x * kDegree, degrees.y * kDegree);
}

Vec3 thumbTurn(Vec2 angles) { return kY * angles.x + kThumbToPalm * angles.y; }

void measureThumb(std::span<const Vec3, 4> points, int bones, FingerAngles& angles) {
  Quat carried = kNoRotation;
  for (int i = 0; i < bones; ++i) {
    const Vec3 bone = glm::conjugate(carried) * (points[i + 1] - points[i]);
    const Vec2 aside(glm::dot(bone, kThumbToPalm), -bone.y);
    const float off = glm::length(aside);
    angles.thumb[i] = off > 0 ? aside * (arcTangent(off, glm::dot(bone, kAlongThumb)) / off) : Vec2(0);
    carried *= fromRotationVector(thumbTurn(angles.thumb[i]));
  }
}

/// A finger bends in one plane, which all its points share in finding.
void measureFinger(std::span<const Vec3, 4> points, int bones, float palmLength, float doubt, float& spread,
                   Vec3& flexion) {
  // Bones that point at the palm's normal do not show the spread, which then goes to none.
  Vec2 plane(0.02F * palmLength * palmLength, 0);
  for (int i = 1; i <= bones; ++i) {
    const Vec3 reach = points[i] - points[0];
    plane += Vec2(reach.x, reach.z) * reach.x;
  }
  spread = arcTangent(plane.y, plane.x);
  plane = glm::normalize(plane);
  Vec2 before(1, 0);
  for (int i = 0; i < bones; ++i) {
    const Vec3 span = points[i + 1] - points[i];
    const Vec2 bone(span.x * plane.x + span.z * plane.y, -span.y);
    flexion[i] = arcTangent(before.x * bone.y - before.y * bone.x, glm::dot(before, bone));
    if (flexion[i] < -120 * kDegree) flexion[i] += 2 * kPi;
    before = bone;
  }
  flexion.z = std::lerp(flexion.z, kLastJointShare * flexion.y, bones < 3 ? 1 : 0.4F * doubt);
}

/// Fingers mostly move together, so those that differ by no more than noise are drawn to each other.
void poolFingers(float doubt, std::array<Vec3, 4>& flexion) {
  constexpr float kNoise = 40 * kDegree;  // Of a difference, over the three joints.
  const std::array<Vec3, 4> measured = flexion;
  for (int finger = 0; finger < 4 && doubt > 0; ++finger) {
    float total = 1;
    for (int other = 0; other < 4; ++other) {
      if (other == finger) continue;
      // Noise in one point bends its two joints opposite ways, while a finger that acts alone curls whole.
      const Vec3 apart = (measured[other] - measured[finger]) / kNoise;
      const float curl = apart.x + apart.y + apart.z;
      const float unlike = 0.5F * glm::dot(apart, apart) + 0.5F * curl * curl;
      const float weight =
          doubt * (std::abs(other - finger) == 1 ? 0.6F : 0.25F) / (1 + unlike * unlike * unlike);
      flexion[finger] += measured[other] * weight;
      total += weight;
    }
    flexion[finger] /= total;
  }
}

}  // namespace

const FingerAngles& relaxedAngles() {
  static const FingerAngles kRelaxed = [] {
    const HandShape shape = relaxedHand();
    FingerAngles angles;
    for (int i = 0; i < 3; ++i) angles.thumb[i] = {shape[i].y, glm::dot(shape[i], kThumbToPalm)};
    for (int finger = 0; finger < 4; ++finger) {
      const Vec3* joints = &shape[3 * finger + 3];
      const Vec3 first = fromRotationVector(joints[0]) * kX;
      angles.flexion[finger] = {std::asin(-first.y), -joints[1].z, -joints[2].z};
      angles.spread[finger] = std::atan2(first.z, first.x);
    }
    return angles;
  }();
  return kRelaxed;
}

std::optional<PalmAxes> palmOf(const HandPoints& hand) {
  if (!hand.has[kHandWrist]) return std::nullopt;
  // The line that fits the knuckles best.
  Vec3 sum(0);
  Vec3 moment(0);
  float count = 0;
  float places = 0;
  for (int finger = 1; finger < kFingerCount; ++finger) {
    if (!hand.has[handPoint(finger, 0)]) continue;
    const Vec3 knuckle = hand.at[handPoint(finger, 0)] - hand.at[kHandWrist];
    sum += knuckle;
    moment -= knuckle * static_cast<float>(finger);
    places += static_cast<float>(finger);
    ++count;
  }
  const float length = glm::length(sum);
  if (count < 2 || !(length > 1e-12F)) return std::nullopt;
  const Vec3 lever = across(moment + sum * (places / count), sum / length) / length;
  if (!(glm::length(lever) > 0.01F)) return std::nullopt;
  return PalmAxes{sum / length, glm::normalize(lever)};
}

float leftness(const HandPoints& hand, const PalmAxes& palm) {
  float curl = 0;
  for (int finger = 1; finger < kFingerCount; ++finger) {
    Vec3 before = palm.fingerward;
    for (int i = handPoint(finger, 0); i < handPoint(finger, 3) && hand.has[i] && hand.has[i + 1]; ++i) {
      const Vec3 bone = unitOr(hand.at[i + 1] - hand.at[i], before);
      curl += glm::dot(glm::cross(bone, before), palm.thumbward) / 4;
      before = bone;
    }
  }
  if (!hand.has[handPoint(0, 2)]) return curl;
  const Vec3 thumb = unitOr(hand.at[handPoint(0, 2)] - hand.at[kHandWrist], Vec3(0));
  return curl + glm::dot(thumb, glm::cross(palm.fingerward, palm.thumbward));
}

FingerAngles measureFingers(const HandPoints& hand, const PalmAxes& palm, Side side, float doubt) {
  const Vec3 back = glm::cross(palm.thumbward, palm.fingerward) * outward(side);
  std::array<Vec3, kHandPointCount> points{};
  for (std::size_t i = 0; i < points.size(); ++i) {
    const Vec3 way = hand.at[i] - hand.at[kHandWrist];
    points[i] = {glm::dot(way, palm.fingerward), glm::dot(way, back), glm::dot(way, palm.thumbward)};
  }
  float palmLength = 0;
  for (int finger = 1; finger < kFingerCount; ++finger) {
    if (hand.has[handPoint(finger, 0)]) palmLength = std::max(palmLength, points[handPoint(finger, 0)].x);
  }

  FingerAngles angles = relaxedAngles();
  for (int finger = 0; finger < kFingerCount; ++finger) {
    const int first = handPoint(finger, 0);
    int bones = 0;
    while (bones < 3 && hand.has[first + bones] && hand.has[first + bones + 1]) ++bones;
    const std::span<const Vec3, 4> own(&points[first], 4);
    if (finger == 0) {
      measureThumb(own, bones, angles);
    } else if (bones > 0) {
      measureFinger(own, bones, palmLength, doubt, angles.spread[finger - 1], angles.flexion[finger - 1]);
    } else if (finger > 1) {
      angles.flexion[finger - 1] = angles.flexion[finger - 2];
    }
    // A hand is twice as long as its palm.
    if (finger > 0 && hand.has[first + 3] && hand.has[handPoint(0, 3)]) {
      angles.gaps[finger - 1] =
          std::min(1.0F, glm::distance(own[3], points[handPoint(0, 3)]) / (2 * palmLength));
    }
  }
  poolFingers(doubt, angles.flexion);
  return angles;
}

HandShape shapeOf(const FingerAngles& angles, const Body& body, Side side) {
  HandShape shape;
  for (int i = 0; i < 3; ++i) {
    shape[i] = thumbTurn(
        {within(angles.thumb[i].x, kThumbInLimits[i]), within(angles.thumb[i].y, kThumbDownLimits[i])});
  }
  for (int finger = 0; finger < 4; ++finger) {
    Vec3* joints = &shape[3 * finger + 3];
    for (int i = 0; i < 3; ++i) joints[i] = -kZ * within(angles.flexion[finger][i], kFlexionLimits[i]);
    const float spread = within(angles.spread[finger], kSpreadLimits[finger]);
    joints[0] = toRotationVector(fromRotationVector(-kY * spread) * fromRotationVector(joints[0]));
  }
  keepPinches(body, side, closedIfNear(angles.gaps), shape);
  return shape;
}

}  // namespace gestura::impl::inline capture
