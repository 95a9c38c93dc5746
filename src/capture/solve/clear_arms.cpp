#include "capture/solve/clear_arms.hpp"

#include "body/retarget/arm_sample.hpp"
#include "capture/solve/pose_solver.hpp"

namespace gestura::impl::inline capture {
namespace {

// How deep each may sink, in arm lengths. Sleeves and flesh give, and clasped hands interlock.
constexpr float kElbowOverlap = 0.12F;
constexpr float kHandsOverlap = 0.03F;

constexpr float kContactSlack = 0.1F;  ///< Hand lengths. No tracker places a hand better.
constexpr float kSettled = 0.002F;     ///< Radians. A smaller turn is not worth making.
constexpr std::array kArmBones{kLeftUpperArm, kLeftLowerArm, kLeftHand};

/// One arm of a pose, in the chest's axes and as a left arm.
class TrackedArm {
 public:
  TrackedArm(const Body& body, const Trunk& trunk, const HumanPose& pose, Side side)
      : side_(side),
        lengths_(body, side),
        clavicle_(asSide(side, pose.rotation[onSide(side, kLeftShoulder)])),
        space_(body, trunk, side, toRotationVector(clavicle_)) {
    Quat rotation = clavicle_;
    for (std::size_t i = 0; i < bones_.size(); ++i)
      bones_[i] = rotation *= asSide(side, pose.rotation[onSide(side, kArmBones[i])]);
    const Vec3 upper = bones_[0] * kX;
    const Vec3 lower = bones_[1] * kX;
    // A straight arm's hinge is that of the upper arm.
    hinge_ = unitOr(glm::cross(upper, lower) - bones_[0] * kY * 0.2F, kY);
    bend_ = angleBetween(upper, lower);
  }

  const ArmSpace& space() const { return space_; }
  const ArmLengths& lengths() const { return lengths_; }

  /// With a bend that the elbow has room for.
  ArmTurn possible(ArmTurn turn) const {
    return {Vec3(turn), std::clamp(turn.w, -0.8F * bend_, std::max(0.0F, 140 * kDegree - bend_))};
  }

  SolvedArm turned(ArmTurn turn) const {
    const Quat whole = fromRotationVector(Vec3(turn));
    const Quat below = whole * fromRotationVector(hinge_ * turn.w);
    SolvedArm arm{.upper = whole * bones_[0], .lower = below * bones_[1], .hand = below * bones_[2]};
    arm.elbow = arm.upper * kX * lengths_.upper;
    arm.wrist = arm.elbow + arm.lower * kX * lengths_.lower;
    return arm;
  }

  /// The least further turn that moves `point` about as far as `move`, in engine space, along it. Nothing
  /// moves a straight arm along itself, so that asks for little.
  ArmTurn towards(ArmTurn turn, const SolvedArm& arm, Vec3 point, Vec3 move) const {
    const Vec3 wanted = space_.directionFromWorld(move);
    const Vec3 way = unitOr(wanted, Vec3(0));
    const Vec3 hinge = fromRotationVector(Vec3(turn)) * hinge_;
    const ArmTurn gain(glm::cross(point, way), glm::dot(glm::cross(hinge, point - arm.elbow), way));
    // Rolling the upper arm and bending the elbow turn only the forearm, and so are preferred.
    const Vec3 upper = arm.upper * kX;
    const ArmTurn step = gain + 2.0F * ArmTurn(upper * glm::dot(upper, Vec3(gain)), gain.w);
    const float damping = 0.2F * lengths_.reach();
    return step * (glm::length(wanted) / (glm::dot(gain, step) + damping * damping));
  }

  void write(Quat upper, Quat lower, Quat hand, HumanPose& pose) const {
    const std::array local{glm::conjugate(clavicle_) * upper, glm::conjugate(upper) * lower,
                           glm::conjugate(lower) * hand};
    for (std::size_t i = 0; i < local.size(); ++i)
      pose.rotation[onSide(side_, kArmBones[i])] = asSide(side_, local[i]);
  }

 private:
  Side side_;
  ArmLengths lengths_;
  Quat clavicle_;
  ArmSpace space_;
  std::array<Quat, kArmBones.size()> bones_{};
  Vec3 hinge_{0};  ///< Turning the forearm about it bends the elbow.
  float bend_ = 0;
};

/// Both arms of one pose, and what they have to do.
class ArmGoals {
 public:
  ArmGoals(const Physique& target, const HumanPose& pose, const HandContact& contact)
      : target_(&target),
        trunk_(target.body, pose),
        arms_{{{target.body, trunk_, pose, kLeft}, {target.body, trunk_, pose, kRight}}},
        firmness_(contact.firmness),
        apart_(handsApart(turned({}))),
        away_(chest() * kZ * contact.ahead) {
    const float hand = target.body.handLength(kLeft);
    const Vec3 miss = contact.apart * hand - apart_;
    apart_ += unitOr(miss, Vec3(0)) * (firmness_ * std::max(0.0F, glm::length(miss) - kContactSlack * hand));
  }

  /// The next step from `turns` out of the body, and `pull` of the way to the hands' contact.
  PerSide<ArmTurn> step(const PerSide<ArmTurn>& turns, float pull) const {
    const PerSide<SolvedArm> solved = turned(turns);
    const PerSide<HandProbes> hands{probes(solved, kLeft), probes(solved, kRight)};
    const Vec3 miss = (apart_ - handsApart(solved)) * firmness_;
    const Vec3 parting =
        miss * pull + handsIntrusion(hands, kHandsOverlap * target_->body.armLength()).escape;
    PerSide<ArmTurn> steps{};
    for (const Side side : kSides) {
      const TrackedArm& arm = arms_[side];
      const auto move = [&](Vec3 point, Vec3 by) {
        if (by != Vec3(0)) steps[side] += arm.towards(turns[side], solved[side], point, by);
      };
      const float allowed = kElbowOverlap * arm.lengths().reach();
      const Vec3 escape = handIntrusion(*target_, trunk_, hands[side], overlaps_[side]).escape;
      move(middleOf(solved, side), escape);
      // Hands that are drawn together with the body between them have to get past it.
      move(middleOf(solved, side), away_ * (pull * std::min(glm::length(escape), glm::length(miss) / 2)));
      move(middleOf(solved, side), parting * (outward(side) / 2));
      move(solved[side].elbow,
           elbowIntrusion(*target_, trunk_, arm.space(), solved[side], allowed).escape / 2.0F);
    }
    return steps;
  }

  /// Of the hand as it is tracked, in arm lengths: how deep it is in the body, and where from its shoulder.
  float depth(Side side) const {
    return handIntrusion(*target_, trunk_, probes(turned({}), side), 1).depth / target_->body.armLength();
  }
  Vec3 place(Side side) const { return middleOf(turned({}), side) / target_->body.armLength(); }

  void allowOverlap(Side side, float armLengths) { overlaps_[side] = armLengths * target_->body.armLength(); }

  const TrackedArm& arm(Side side) const { return arms_[side]; }
  Quat chest() const { return trunk_[kUpperChest].rotation; }

 private:
  PerSide<SolvedArm> turned(const PerSide<ArmTurn>& turns) const {
    return {arms_[kLeft].turned(turns[kLeft]), arms_[kRight].turned(turns[kRight])};
  }

  HandProbes probes(const PerSide<SolvedArm>& solved, Side side) const {
    static const ArmPose kRelaxed{.fingers = relaxedHand()};
    return {*target_, side, arms_[side].space(), kRelaxed, solved[side]};
  }

  Vec3 middleOf(const PerSide<SolvedArm>& solved, Side side) const {
    return solved[side].wrist + solved[side].hand * handMiddle(arms_[side].lengths());
  }

  Vec3 handsApart(const PerSide<SolvedArm>& solved) const {
    return arms_[kLeft].space().pointToWorld(middleOf(solved, kLeft)) -
           arms_[kRight].space().pointToWorld(middleOf(solved, kRight));
  }

  const Physique* target_;
  Trunk trunk_;
  PerSide<TrackedArm> arms_;
  float firmness_;
  Vec3 apart_;  ///< Where the left hand belongs, from the right.
  Vec3 away_;   ///< From the body, on the side where the hands meet.
  PerSide<float> overlaps_{};
};

ArmTurn sum(ArmTurn turn, ArmTurn step) {
  return {toRotationVector(fromRotationVector(Vec3(step)) * fromRotationVector(Vec3(turn))), turn.w + step.w};
}

bool isSettled(const PerSide<ArmTurn>& steps) {
  return std::max(glm::length(steps[kLeft]), glm::length(steps[kRight])) < kSettled;
}

/// In a fast movement, a tracker may take a hand right through its performer. On a body of that build, the
/// way round would lose the movement for a fault that hardly shows, so the hand comes only a little way out.
void allowFastPasses(const HumanMotion& motion, std::span<ArmGoals> goals) {
  constexpr float kLittleWay = 0.02F;
  for (const Side side : kSides) {
    std::vector<float> speeds(goals.size(), 0);  // Arm lengths a second.
    for (std::size_t i = 1; i < goals.size(); ++i)
      speeds[i] = glm::distance(goals[i - 1].place(side), goals[i].place(side)) * motion.fps;
    speeds = smoothed(speeds, 0.15F * motion.fps);
    for (std::size_t i = 0; i < goals.size(); ++i) {
      const float fast = easeBetween(0.6, 1.1, speeds[i]);
      const float depth = fast > 0 ? goals[i].depth(side) : 0;
      if (depth <= kLittleWay) continue;
      const float own = ArmGoals(*motion.performer, poseOf(motion.frames[i]), {}).depth(side);
      const float alike = easeBetween(0.25, 0.15, depth - own);
      goals[i].allowOverlap(side,
                            std::clamp(3 * (own - kLittleWay), 0.0F, depth - kLittleWay) * fast * alike);
    }
  }
}

/// Each pass blurs its steps over time: the wide ones lead a hand round the body, the narrow ones finish.
std::vector<PerSide<ArmTurn>> smoothTurns(std::span<const ArmGoals> goals, float fps) {
  std::vector<PerSide<ArmTurn>> turns(goals.size());
  PerSide<std::vector<ArmTurn>> steps{std::vector<ArmTurn>(goals.size()), std::vector<ArmTurn>(goals.size())};
  std::vector<bool> moved(goals.size(), true);
  constexpr int kPasses = 16;
  for (int pass = 0; pass < kPasses; ++pass) {
    const float progress = static_cast<float>(pass) / kPasses;
    for (std::size_t i = 0; i < goals.size(); ++i) {
      if (!moved[i]) continue;
      // The body has the last word.
      PerSide<ArmTurn> step = goals[i].step(turns[i], easeBetween(1, 0.7, progress));
      if (isSettled(step)) step = {};
      for (const Side side : kSides) steps[side][i] = step[side];
      moved[i] = false;
    }
    for (const Side side : kSides) {
      const std::vector<ArmTurn> blurred = smoothed(steps[side], std::lerp(0.08F, 0.03F, progress) * fps);
      for (std::size_t i = 0; i < goals.size(); ++i) {
        if (blurred[i] == ArmTurn(0)) continue;
        turns[i][side] = goals[i].arm(side).possible(sum(turns[i][side], blurred[i]));
        moved[i] = true;
      }
    }
  }
  return turns;
}

}  // namespace

HandContact handContact(const Body& performer, const BoneFrames& frames) {
  const auto middle = [&](Side side) {
    return frames[onSide(side, kLeftHand)].toWorld(asSide(side, handMiddle({performer, side})));
  };
  const Vec3 apart = (middle(kLeft) - middle(kRight)) / performer.handLength(kLeft);
  const float ahead = frames[kChest].toLocal((middle(kLeft) + middle(kRight)) / 2.0F).z;
  // Fingertips that touch are 0.9 apart.
  return {easeBetween(1.6, 0.8, glm::length(apart)), apart, std::clamp(ahead / 0.05F, -1.0F, 1.0F)};
}

void clearArms(const HumanMotion& motion, const Physique& target, std::span<HumanPose> poses) {
  const float fps = motion.fps;
  std::vector<ArmGoals> goals;
  goals.reserve(poses.size());
  for (std::size_t i = 0; i < poses.size(); ++i)
    goals.emplace_back(target, poses[i], handContact(motion.performer->body, motion.frames[i]));
  allowFastPasses(motion, goals);
  const std::vector<PerSide<ArmTurn>> turns = smoothTurns(goals, fps);
  for (const Side side : kSides) {
    std::array<Quat, kArmBones.size()> last{};  // In engine space.
    for (std::size_t i = 0; i < poses.size(); ++i) {
      const SolvedArm arm = goals[i].arm(side).turned(turns[i][side]);
      const Quat chest = asSide(side, goals[i].chest());
      std::array bones{arm.upper, arm.lower, arm.hand};
      for (std::size_t bone = 0; bone < bones.size(); ++bone) {
        last[bone] = i > 0 ? calmed(last[bone], chest * bones[bone], 1 / fps) : chest * bones[bone];
        bones[bone] = glm::conjugate(chest) * last[bone];
      }
      goals[i].arm(side).write(bones[0], bones[1], bones[2], poses[i]);
    }
  }
}

void LiveArmClearer::clear(const Physique& target, const HandContact& contact, float seconds,
                           HumanPose& pose) {
  // Seconds in which a correction that is not needed fades. The way to a contact can be long.
  const float relaxing = std::lerp(0.15F, 0.8F, contact.firmness);
  const ArmGoals goals(target, pose, contact);
  for (const Side side : kSides)
    turns_[side] = goals.arm(side).possible(turns_[side] * std::exp(-seconds / relaxing));
  // The body has the last word.
  for (const float pull : {1.0F, 1.0F, 1.0F, 1.0F, 0.5F, 0.0F}) {
    const PerSide<ArmTurn> steps = goals.step(turns_, pull);
    if (isSettled(steps)) break;
    for (const Side side : kSides) turns_[side] = goals.arm(side).possible(sum(turns_[side], steps[side]));
  }
  for (const Side side : kSides) {
    const SolvedArm arm = goals.arm(side).turned(turns_[side]);
    goals.arm(side).write(arm.upper, arm.lower, arm.hand, pose);
  }
}

void allowOverlaps(const Physique& target, const Trunk& trunk, PerSide<ArmPose>& arms) {
  const auto probes = [&](Side side) {
    return HandProbes(target, side, {target.body, trunk, side, arms[side].clavicle}, arms[side],
                      solveArm({target.body, side}, arms[side]));
  };
  const PerSide<HandProbes> hands{probes(kLeft), probes(kRight)};
  const float intoHand = std::max(kHandsOverlap * target.body.armLength(), handsIntrusion(hands, 1).depth);
  for (const Side side : kSides) {
    arms[side].bodyOverlap = std::max(0.0F, handIntrusion(target, trunk, hands[side], 1).depth);
    arms[side].handOverlap = intoHand;
    arms[side].forearmOverlap = arms[side].elbowOverlap = target.body.armLength();  // The tracker knows best.
  }
}

}  // namespace gestura::impl::inline capture
