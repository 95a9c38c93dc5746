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

/// A hand at the head touches it with whichever fingertips are nearer to it than its middle is.
std::array<float, kFingerCount> findTouching(const Physique& source, Side side, const HandShape& shape,
                                             auto toHead) {
  constexpr float kSoftness = 0.012F;  // Arm lengths.
  const auto gapAt = [&](Vec3 inHand) {
    return distanceTo(source.volumes[kHeadVolume], toHead(inHand)).distance / source.body.armLength(side);
  };
  std::array<float, kFingerCount> touching{};
  const float middle = gapAt(handMiddle({source.body, side}));
  if (middle > 2 * kFree) return touching;
  float nearest = middle;
  for (int finger = 0; finger < kFingerCount; ++finger) {
    touching[finger] = gapAt(tipOf(source.body, side, shape, finger) * source.handScale);
    nearest = std::min(nearest, touching[finger]);
  }
  float total = std::exp((nearest - middle) / kSoftness);
  for (float& share : touching) total += share = std::exp((nearest - share) / kSoftness);
  for (float& share : touching) share *= easeBetween(kFree, 2 * kTouching, nearest) / total;
  return touching;
}

std::vector<Anchor> findAnchors(const Physique& source, const Trunk& trunk, Side side, Vec3 middle,
                                float contact) {
  std::vector<Anchor> anchors;
  if (contact <= 0) return anchors;
  const float reach = source.body.armLength(side);
  float total = 0;
  for (int place = 0; place < kPlaceCount; ++place) {
    for (const bool otherSide : {false, true}) {
      const Landmark landmark = source.feature(static_cast<Place>(place), otherSide ? opposite(side) : side);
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
  // Heads differ far more than arms do, so the way along one goes by its size, and only the gap by the arm's.
  const Volume& head = source.volumes[kHeadVolume];
  const SurfaceDistance surface = distanceTo(head, trunk[kHead].toLocal(middle));
  const Vec3 gap = asSide(side, unitOr(surface.normal, kZ)) * (surface.distance / reach);
  for (Anchor& anchor : anchors) {
    anchor.weight *= contact / total;
    if (anchor.place > Place::Nape) continue;
    // What is close to a feature stays as close to it.
    const Vec3 along = (anchor.offset - gap) * easeBetween(kFree, 2 * kTouching, surface.distance / reach) *
                       easeBetween(0.07, 0.16, glm::length(anchor.offset));
    anchor.offset -= along;
    anchor.overHead = along * reach / head.top.radii;
  }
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
    arm.pinch = pinchGaps(body, side, arm.pose.fingers);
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
    const auto toWorld = [&](Vec3 inHand) { return space.pointToWorld(solved.wrist + solved.hand * inHand); };
    arm.touching = findTouching(source, side, arm.pose.fingers,
                                [&](Vec3 inHand) { return trunk[kHead].toLocal(toWorld(inHand)); });
    arm.anchors = findAnchors(source, trunk, side, toWorld(touchingPart(source, side, arm, arm.pose.fingers)),
                              easeBetween(kFree, kTouching, -depth) * bent);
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

Vec3 touchingPart(const Physique& physique, Side side, const ArmSample& sample, const HandShape& shape) {
  const Vec3 middle = handMiddle({physique.body, side});
  Vec3 part = middle;
  for (int finger = 0; finger < kFingerCount; ++finger) {
    if (sample.touching[finger] > 0)
      part +=
          (tipOf(physique.body, side, shape, finger) * physique.handScale - middle) * sample.touching[finger];
  }
  return part;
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
