#include "speaker/habits.hpp"

#include "body/ik/avoidance.hpp"
#include "body/ik/leg.hpp"
#include "core/random.hpp"

namespace gestura::impl::inline speaker {

Habits::Habits(const Speaker& speaker, std::uint64_t seed, float liveliness) {
  Random random(seed ^ 0x68616269);
  const auto between = [&](float low, float high) {
    return std::lerp((low + high) / 2, random.between(low, high), speaker.quirks);
  };
  const auto within = [&](float most) { return between(-most, most); };

  leg = std::clamp(within(1) - speaker.footAhead + speaker.leg, -1.0F, 1.0F);

  // Some drop the free hip, and tilt the shoulders against it. More lean over the leg in one piece.
  const float slouch = std::max(0.0F, speaker.oneLeg - 1);
  const float drop = between(0, 1) + 2 * slouch;
  support = {.pelvisRoll = (2.5F + 2.1F * drop) * kDegree,
             .shoulderRoll = (0.6F - 1.8F * drop + within(0.8F)) * kDegree,
             .shift = 0.05F + 0.014F * speaker.stance + within(0.01F),
             .stretch = 0.9971F + within(0.0008F) - 0.006F * std::max(0.0F, speaker.stoop)};

  const float own = liveliness * std::min(speaker.sway, 1.0F);
  const float stoop = std::max(0.0F, speaker.stoop);
  bearing.head = Vec3{within(4), within(3), within(4)} * (own * kDegree);
  bearing.head.x -= (2 + 12 * speaker.chin) * kDegree;
  bearing.shrug = (within(2.5F) + 1) * own * kDegree;
  bearing.lean = (within(3.5F) * own + 6 * speaker.stoop + 14 * stoop) * kDegree;
  bearing.turn = within(7) * own * kDegree;
  bearing.tilt = within(1.8F) * own * kDegree;
  bearing.sway = {0, 0, (within(0.035F) + 0.018F) * own + 0.025F * stoop};

  const float carried = saturate(between(-0.3F, 0.85F) + 0.7F * speaker.elbows);
  const float flat = between(0.1F, 0.75F);
  const float twist = within(7) - 2;
  for (Hang& arm : arms) {
    arm = {saturate(carried + within(0.25F)), (twist + within(7)) * kDegree, flat + within(0.2F),
           0.02F + 0.25F * carried + within(0.1F), std::max(0.0F, within(1) - 0.6F)};
  }
  hands = {within(0.35F), within(0.25F), within(0.3F),
           within(0.4F),  carried,       saturate(between(0.1F, 0.8F) - 0.55F * speaker.gather),
           within(1)};
  hands.aside -= (1 - speaker.quirks) * speaker.handedness;
}

Build::Build(const Physique& physique) {
  const Body& body = physique.body;
  const Trunk trunk(body, tPose(body));
  const Landmark belly = physique.landmark(Place::Belly, kLeft);
  const Vec3 front =
      ArmSpace(body, trunk, kLeft, Vec3(0)).pointFromWorld(trunk[belly.bone].toWorld(belly.local));
  girth = std::clamp(front.z / body.armLength() - 0.24F, 0.0F, 0.3F);
  midline = -body.joint[kLeftUpperArm].x / body.armLength();
}

const HandChanges& handChanges() {
  const auto to = [](std::string_view shape) {
    return weightedSum(Term{1.0F, ArmPose{.fingers = handShapeNamed(shape).value()}},
                       Term{-1.0F, ArmPose{.fingers = relaxedHand()}});
  };
  static const HandChanges kChanges{to("open"), to("flat"), to("purse"), to("curl"), to("point")};
  return kChanges;
}

void placeFeet(const Speaker& speaker, const Body& body, HumanPose& pose) {
  PerSide<BoneFrame> feet = footFrames(body, pose);
  for (const Side side : kSides) {
    // The foot that is ahead is turned out more.
    const float ahead = speaker.footAhead * outward(side);
    const Quat turn =
        fromRotationVector(kY * ((4 * speaker.stance + 7 * ahead - 2) * kDegree * outward(side)));
    const Vec3 shift(0.045F * speaker.stance * outward(side), 0, 0.05F * ahead + 0.016F * outward(side));
    feet[side] = {feet[side].position + shift * body.legLength(), turn * feet[side].rotation};
    // The knee points where the foot does.
    Quat& thigh = pose.rotation[onSide(side, kLeftUpperLeg)];
    thigh = turn * thigh;
  }
  plantFeet(body, feet, pose);
}

}  // namespace gestura::impl::inline speaker
