#include "gesture/asset/keypoint_motion.hpp"

#include "body/ik/avoidance.hpp"
#include "body/ik/leg.hpp"
#include "core/spline.hpp"
#include "gesture/asset/gesture.hpp"

namespace gestura::impl::inline gesture {
namespace {

// Seconds by which each part trails the wrist.
constexpr float kHandLag = 0.03F;
constexpr float kFingerLag = 0.07F;
constexpr float kTorsoLag = 0.04F;
constexpr float kOtherHandLag = 0.025F;

/// One arm's way from rest, through its keys and back.
class ArmPath {
 public:
  ArmPath(const Physique& physique, const HumanPose& stance, const std::vector<Keypoint>& keys, float end)
      : lengths_(physique.body, kLeft),
        keys_(solve(physique, stance, keys, end - kFingerLag)),
        spline_(keys_) {}

  ArmPose at(float time) const {
    ArmPose arm = spline_.at(time);
    arm.wrist = wristAt(time);
    const ArmPose hand = spline_.at(time - kHandLag);
    arm.twist = hand.twist;
    arm.deviation = hand.deviation;
    arm.extension = hand.extension;
    arm.fingers = spline_.at(time - kFingerLag).fingers;

    // The hand and fingers drag behind a moving wrist, and swing through when it stops.
    const Vec3 velocity = (wristAt(time) - wristAt(time - 2 * kHandLag)) / (2 * kHandLag);
    const Vec3 inHand = glm::conjugate(solveArm(lengths_, arm).hand) * velocity;
    arm.extension -= 0.20F * inHand.y;
    arm.deviation += 0.10F * inHand.z;
    for (int finger = 1; finger < kFingerCount; ++finger) arm.fingers[3 * finger].z -= 0.09F * inHand.y;
    limitWrist(arm, hand);
    return arm;
  }

 private:
  using Key = KeySpline<ArmPose>::Key;

  static std::vector<Key> solve(const Physique& physique, const HumanPose& stance,
                                const std::vector<Keypoint>& keys, float end) {
    std::vector<Key> solved{{0, hangingArm(physique.body)}};
    for (const Keypoint& key : keys)
      solved.push_back({key.time, solveKeypoint(physique, stance, key), !key.via});
    solved.push_back({end, hangingArm(physique.body)});
    return solved;
  }

  Vec3 wristAt(float time) const {
    Vec3 wrist = spline_.at(time).wrist;
    const auto to = std::ranges::upper_bound(keys_.begin() + 1, keys_.end() - 1, time, {}, &Key::time);
    const auto from = to - 1;
    if (from->goal && to->goal) {  // Via points draw their own curve.
      const float along = easeBetween(from->time, to->time, time);
      wrist += arcBetween(from->value.wrist, to->value.wrist) * (4 * along * (1 - along));
    }
    const float reach = lengths_.reach();
    return glm::normalize(wrist) * softLimit(glm::length(wrist), 0.98F * reach, 0.995F * reach);
  }

  ArmLengths lengths_;
  std::vector<Key> keys_;
  KeySpline<ArmPose> spline_;
};

KeySpline<TorsoOffset> torsoPath(const std::vector<Keypoint>& keys, float end) {
  std::vector<KeySpline<TorsoOffset>::Key> path{{0, {}}};
  for (const Keypoint& key : keys) path.push_back({key.time, torsoOf(key), !key.via});
  path.push_back({end - kTorsoLag, {}});
  return KeySpline<TorsoOffset>(path);
}

std::vector<Keypoint> pairedForm(std::vector<Keypoint> keys) {
  for (Keypoint& key : keys) key.offset += key.paired;
  return keys;
}

/// Two hands never match: the other one is a little late, lower and less extended, except where they meet.
std::vector<Keypoint> echoOf(std::vector<Keypoint> keys) {
  for (Keypoint& key : keys) {
    const float apart = easeBetween(0.06, 0.16, key.offset.x);
    key.time += kOtherHandLag * apart;
    key.offset += Vec3(-0.008F, -0.018F, -0.012F) * apart;
    key.palm = glm::angleAxis(7 * kDegree * apart, glm::normalize(key.fingers)) * key.palm;
    key.shrug *= 0.9F;
    for (Vec3& joint : key.shape) joint.z -= 2 * kDegree;
  }
  return keys;
}

/// The chest gives a little to a raised arm, and the head keeps facing the listener.
void answerArm(Side side, Vec3 travel, TorsoOffset& torso) {
  const Vec3 turn(-1.5F * travel.y + 1.2F * travel.z, outward(side) * (4 * travel.x - 5 * travel.z),
                  outward(side) * 2 * travel.y);
  for (const Bone bone : {kSpine, kChest, kUpperChest}) torso.turns[bone] += turn * (kDegree / 3);
  torso.turns[kNeck] -= turn * (0.7F * kDegree);
  torso.hips.z -= 0.004F * travel.z;
}

/// Written keys may lead a hand through the body or the other hand.
void keepHandsClear(const Physique& physique, const Trunk& trunk, PerSide<ArmPose>& arms) {
  const Body& body = physique.body;
  const auto spaceOf = [&](Side side) { return ArmSpace(body, trunk, side, arms[side].clavicle); };
  const auto probesOf = [&](Side side) {
    ArmPose& arm = arms[side];
    arm.wrist = shortOfFullFold(arm.wrist, 0.3F * body.armLength(side), 0.24F * body.armLength(side));
    return HandProbes(physique, side, spaceOf(side), arm, solveArm({body, side}, arm));
  };
  const PerSide<HandProbes> hands{probesOf(kLeft), probesOf(kRight)};
  const Vec3 parting = handsIntrusion(hands, 0).escape / 2.0F;
  for (const Side side : kSides) {
    const auto joints =
        outerJoints(physique, side, spaceOf(side), arms[side], solveArm({body, side}, arms[side]));
    const Vec3 escape =
        handIntrusion(physique, trunk, hands[side], 0, joints).escape + parting * outward(side);
    if (escape != Vec3(0)) shiftWrist({body, side}, spaceOf(side).directionFromWorld(escape), arms[side]);
  }
}

}  // namespace

bool KeypointGesture::hasDegrees() const {
  const auto varies = [](const Keypoint& key) { return key.least != Vec3(0) || key.most != Vec3(0); };
  return std::ranges::any_of(keys, varies) || std::ranges::any_of(otherKeys, varies);
}

KeypointGesture KeypointGesture::at(float amount) const {
  KeypointGesture made = *this;
  const float way = 2 * amount - 1;
  for (std::vector<Keypoint>* hand : {&made.keys, &made.otherKeys}) {
    for (Keypoint& key : *hand) key.offset += (way < 0 ? key.least : key.most) * std::abs(way);
  }
  return made;
}

float KeypointGesture::globalAt(float time) const {
  const auto next = std::ranges::upper_bound(keys, time, {}, &Keypoint::time);
  const Keypoint from = next == keys.begin() ? Keypoint{} : *(next - 1);
  const Keypoint to = next == keys.end() ? Keypoint{.time = static_cast<float>(sync[kEnd])} : *next;
  return std::lerp(from.global ? 1.0F : 0.0F, to.global ? 1.0F : 0.0F, easeBetween(from.time, to.time, time));
}

HumanPose neutralStance(const Body& body) {
  HumanPose pose = tPose(body);
  PerSide<BoneFrame> feet = footFrames(body, pose);
  for (const Side side : kSides) {
    poseArm(body, side, hangingArm(body), pose);
    feet[side].position += Vec3(0.025F * outward(side), 0, -0.02F) * body.legLength();
    feet[side].rotation = glm::angleAxis(7 * kDegree * outward(side), kY);
  }
  pose.hips.y -= 0.004F * body.legLength();
  plantFeet(body, feet, pose);
  return pose;
}

HumanMotion performKeypoints(const KeypointGesture& gesture, bool bothHands,
                             const std::shared_ptr<const Physique>& performer) {
  const Body& body = performer->body;
  const HumanPose stance = neutralStance(body);
  const ArmPose rest = hangingArm(body);
  const auto end = static_cast<float>(gesture.sync[kEnd]);
  const std::vector<Keypoint> keys = bothHands ? pairedForm(gesture.keys) : gesture.keys;
  const ArmPath leading(*performer, stance, keys, end);
  const ArmPath other(*performer, stance, gesture.otherKeys.empty() ? echoOf(keys) : gesture.otherKeys, end);
  const KeySpline<TorsoOffset> written = torsoPath(gesture.keys, end);

  HumanMotion motion{performer, Gesture::kFps};
  for (std::size_t frame = 0; frame < frameCount(end, motion.fps); ++frame) {
    const float time = static_cast<float>(frame) / motion.fps;
    PerSide<ArmPose> arms{bothHands ? other.at(time) : rest, leading.at(time)};
    TorsoOffset torso = written.at(time - kTorsoLag);
    for (Vec3& turn : torso.turns) turn = -mirrored(turn);
    answerArm(kRight, (leading.at(time - kTorsoLag).wrist - rest.wrist) / body.armLength(), torso);
    if (bothHands)
      answerArm(kLeft, (other.at(time - kTorsoLag).wrist - rest.wrist) / body.armLength(), torso);

    HumanPose pose = stance;
    addOffset(torso, body.legLength(), pose);
    plantFeet(body, footFrames(body, stance), pose);
    keepHandsClear(*performer, Trunk(body, pose), arms);
    if (!bothHands) arms[kLeft] = rest;
    for (const Side side : kSides) {
      shareTwist(body, side, arms[side]);
      poseArm(body, side, arms[side], pose);
    }
    motion.frames.push_back(boneFrames(body, pose));
  }
  return motion;
}

}  // namespace gestura::impl::inline gesture
