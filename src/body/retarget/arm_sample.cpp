#include "body/retarget/arm_sample.hpp"

#include "body/ik/avoidance.hpp"

namespace gestura::impl::inline body {
namespace {

/// Gaps, in arm lengths, between which an anchor lets go.
constexpr float kTouching = 0.03F;
constexpr float kFree = 0.26F;

/// A hand with fewer than three fingers is a mitten whose joints say little about a real hand's shape.
void relaxMissingFingers(const Body& body, Side side, HandShape& shape) {
  const auto has = [&](int finger, int segment) { return body.present[fingerBone(side, finger, segment)]; };
  int fingers = 0;
  for (int finger = 1; finger < kFingerCount; ++finger) fingers += has(finger, 0) ? 1 : 0;
  const HandShape relaxed = relaxedHand();
  if (fingers < 2) {
    shape = relaxed;
    return;
  }
  for (int finger = 0; finger < kFingerCount; ++finger) {
    if (has(finger, 0) || has(finger, 1)) continue;
    const bool followsNeighbour = finger > 1;
    for (int i = 3 * finger; i < 3 * finger + 3; ++i) shape[i] = followsNeighbour ? shape[i - 3] : relaxed[i];
  }
}

std::vector<Anchor> findAnchors(const Physique& source, const Trunk& trunk, Side side, Vec3 middle,
                                float contact) {
  std::vector<Anchor> anchors;
  if (contact <= 0) return anchors;
  const float reach = source.body.armLength(side);
  float total = 0;
  for (int place = 0; place < kPlaceCount; ++place) {
    for (const bool otherSide : {false, true}) {
      const Landmark landmark = source.landmark(static_cast<Place>(place), otherSide ? opposite(side) : side);
      const Vec3 offset = asSide(side, trunk[landmark.bone].toLocal(middle) - landmark.local) / reach;
      const float nearness = 1 / (glm::dot(offset, offset) + 0.01F);
      total += anchors
                   .emplace_back(
                       Anchor{static_cast<Place>(place), otherSide, nearness * nearness * nearness, offset})
                   .weight;
    }
  }
  // Lowering every weight by the same amount drops the far places without a step.
  const float cut = 0.01F * total;
  std::erase_if(anchors, [&](const Anchor& anchor) { return anchor.weight <= cut; });
  total = 0;
  for (Anchor& anchor : anchors) total += anchor.weight -= cut;
  for (Anchor& anchor : anchors) anchor.weight *= contact / total;
  anchors.shrink_to_fit();
  return anchors;
}

}  // namespace

ArmsSample sampleArms(const Physique& source, const BoneFrames& frames, const HumanPose& pose) {
  const Body& body = source.body;
  const Trunk trunk(body, pose);
  ArmsSample sample;
  PerSide<Vec3> middles;
  const auto sampleArm = [&](Side side) {
    ArmSample& arm = sample.arms[side];
    arm.pose = measureArm(body, frames, side);
    relaxMissingFingers(body, side, arm.pose.fingers);
    const ArmLengths lengths(body, side);
    const SolvedArm solved = solveArm(lengths, arm.pose);
    const ArmSpace space(body, trunk, side, arm.pose.clavicle);
    const HandProbes probes(source, side, space, arm.pose, solved);
    arm.hand = solved.hand;
    arm.upperArm = solved.elbow / lengths.upper;
    arm.forearm = (solved.wrist - solved.elbow) / lengths.lower;
    arm.pose.wrist = solved.wrist / lengths.reach();
    middles[side] = space.pointToWorld(solved.wrist + solved.hand * handMiddle(lengths));

    const float depth =
        handIntrusion(source, trunk, probes, 0, outerJoints(source, side, space, arm.pose, solved), 0).depth /
        lengths.reach();
    arm.pose.bodyOverlap = std::max(0.0F, depth);
    arm.elbowOverlap =
        std::max(0.0F, elbowIntrusion(source, trunk, space, solved, 0).depth / lengths.reach());
    // An arm that merely hangs beside the thigh is not touching it on purpose.
    const float bent = easeBetween(0.95F, 0.82F, glm::length(arm.pose.wrist));
    arm.anchors =
        findAnchors(source, trunk, side, middles[side], easeBetween(kFree, kTouching, -depth) * bent);
    return probes;
  };
  const PerSide<HandProbes> hands{sampleArm(kLeft), sampleArm(kRight)};

  const float depth = handsIntrusion(hands, 0).depth / body.armLength();
  const float forearmDepth = forearmsIntrusion(source, hands, 0).depth / body.armLength();
  for (ArmSample& arm : sample.arms) {
    arm.pose.handOverlap = std::max(0.0F, depth);
    arm.pose.forearmOverlap = std::max(0.0F, forearmDepth);
  }
  sample.together = easeBetween(kFree, kTouching, -depth);
  sample.handsApart = glm::conjugate(trunk[kUpperChest].rotation) * (middles[kLeft] - middles[kRight]) /
                      body.handLength(kLeft);
  for (ArmSample& arm : sample.arms) {
    for (const Anchor& anchor : arm.anchors) arm.pose.contact += anchor.weight;
    arm.pose.contact = std::max(arm.pose.contact, sample.together);
  }
  return sample;
}

void keepDirections(ArmsSample& sample, Quat turn) {
  sample.handsApart = glm::conjugate(turn) * sample.handsApart;
  for (const Side side : kSides) {
    ArmSample& arm = sample.arms[side];
    const Quat back = asSide(side, glm::conjugate(turn));
    for (Vec3* direction : {&arm.pose.wrist, &arm.upperArm, &arm.forearm}) *direction = back * *direction;
    arm.hand = back * arm.hand;
  }
}

void unwrap(ArmsSample& sample, const ArmsSample& previous) {
  for (const Side side : kSides) unwrap(sample.arms[side].pose, previous.arms[side].pose);
}

ArmsSample mirrored(ArmsSample sample) {
  std::swap(sample.arms[kLeft], sample.arms[kRight]);
  sample.handsApart = -mirrored(sample.handsApart);
  return sample;
}

}  // namespace gestura::impl::inline body
