#include "gesture/learn/learning.hpp"

#include <numeric>

#include "body/ik/leg.hpp"
#include "gesture/asset/idle.hpp"
#include "gesture/asset/keypoint_motion.hpp"
#include "gesture/asset/phases.hpp"
#include "gesture/asset/trace.hpp"
#include "gesture/plan/travel.hpp"

namespace gestura::impl::inline gesture {
namespace {

using Frames = std::span<const BoneFrames>;
using Arms = PerSide<std::vector<ArmPose>>;

bool includes(Hands hands, Side side) { return hands != (side == kLeft ? Hands::Right : Hands::Left); }

Quat headingOf(const BoneFrames& frames) {
  return glm::angleAxis(twistAngle(frames[kHips].rotation, kY), kY);
}

Arms armsOf(const Physique& performer, Frames frames) {
  Arms arms;
  for (const BoneFrames& frame : frames) {
    const ArmsSample sample = sampleArms(performer, frame, poseOf(frame));
    for (const Side side : kSides) {
      ArmPose arm = sample.arms[side].pose;
      arm.wrist *= performer.body.armLength(side);
      if (!arms[side].empty()) unwrap(arm, arms[side].back());
      arms[side].push_back(arm);
    }
  }
  return arms;
}

void smoothTurns(std::vector<TorsoOffset>& torso, float sigma) {
  std::vector<Vec3> turns(torso.size());
  for (int bone = kHips; bone <= kHead; ++bone) {
    for (std::size_t i = 0; i < torso.size(); ++i) turns[i] = torso[i].turns[bone];
    turns = smoothed(turns, sigma);
    for (std::size_t i = 0; i < torso.size(); ++i) torso[i].turns[bone] = turns[i] - turns[0];
  }
}

/// What the trunk adds to its first frame. Of a walker's, only what outlasts a stride.
std::vector<TorsoOffset> torsoOf(const Body& body, Frames frames, bool walks, float fps) {
  const auto onTheSpot = [&](const BoneFrames& frame) {
    const Quat unturn = glm::conjugate(headingOf(walks ? frame : frames.front()));
    HumanPose pose = poseOf(frame);
    pose.rotation[kHips] = unturn * pose.rotation[kHips];
    pose.hips = walks ? Vec3(0) : unturn * pose.hips;
    return pose;
  };
  const HumanPose stance = onTheSpot(frames.front());
  std::vector<TorsoOffset> torso;
  torso.reserve(frames.size());
  for (const BoneFrames& frame : frames)
    torso.push_back(offsetBetween(stance, onTheSpot(frame), body.legLength()));
  if (walks) smoothTurns(torso, 0.3F * fps);
  return torso;
}

/// How far each hand goes, counting the way to a raised end.
PerSide<float> reachOf(const HumanMotion& source, const Passage& passage) {
  const Trace trace =
      traceHands({source.performer,
                  source.fps,
                  {source.frames.begin() + passage.first, source.frames.begin() + passage.last + 1}});
  const PerSide<Vec3> hanging = hangingHands(*source.performer);
  PerSide<float> reach{};
  for (const Side side : kSides) {
    const Vec3 rest = passage.beginsRaised[side] ? hanging[side] : trace.paths[side].front();
    for (const Vec3 point : trace.paths[side])
      reach[side] = std::max(reach[side], glm::distance(point, rest));
  }
  return reach;
}

/// A hand that goes less than this share of the other's way only sways with the body.
constexpr float kTakingPart = 0.3F;

/// An arm's first large move, which leaves its performer's rest behind.
Move firstMove(const std::vector<ArmPose>& arm) {
  const auto away = [&](const ArmPose& pose) { return glm::distance(pose.wrist, arm.front().wrist); };
  const float farthest = away(std::ranges::max(arm, {}, away));
  const int end = firstFrom(0, static_cast<int>(arm.size()) - 1, [&](int i) {
    return away(arm[i]) >= 0.9F * farthest ||
           (away(arm[i]) > 0.4F * farthest && away(arm[i + 1]) <= away(arm[i]));
  });
  return {.begin = firstFrom(end, 0, [&](int i) { return away(arm[i]) < 0.05F * farthest; }), .end = end};
}

/// Makes both arms start from `rest`. One that is `raised` gets a rise that arrives at its own speed; another
/// has its own rise bent. Returns how many frames that puts in front.
int riseFrom(const ArmPose& rest, PerSide<bool> raised, float size, float fps, Arms& arms) {
  PerSide<Travel<ArmPose>> travels;
  int lead = 0;
  for (const Side side : kSides) {
    const std::vector<ArmPose>& arm = arms[side];
    Travel<ArmPose>& travel = travels[side] = {{}, {rest}, {arm.front()}};
    unwrap(travel.from.pose, arm.front());
    travel.detour.wrist = arcBetween(rest.wrist, arm.front().wrist);
    const Move own = raised[side] ? Move{} : firstMove(arm);
    if (own.end == 0 && arm.size() > 1)
      travel.to.velocity = weightedSum(Term{fps, arm[1]}, Term{-fps, arm[0]});
    // Unhurried: 0.9 s for 70 cm, and half a second for a half turn of the hand.
    const float needed = std::sqrt(std::max(1.2F * glm::distance(rest.wrist, arm.front().wrist) / size,
                                            0.08F * std::abs(travel.from.pose.twist - arm.front().twist)));
    const int leaves = std::min(own.begin, own.end - 1 - static_cast<int>(needed * fps));
    travel.begin = travel.leave = leaves / Seconds(fps);
    travel.arrive = own.end / Seconds(fps);
    lead = std::max(lead, -leaves);
  }
  for (const Side side : kSides) {
    std::vector<ArmPose>& arm = arms[side];
    const Travel<ArmPose>& travel = travels[side];
    arm.insert(arm.begin(), lead, travel.to.pose);
    for (int frame = 0; (frame - lead) / Seconds(fps) < travel.arrive; ++frame) {
      const ArmPose way = travel.at(std::max(travel.leave, (frame - lead) / Seconds(fps)));
      const float usual = std::max(glm::length(rest.wrist), glm::length(arm[frame].wrist));
      arm[frame] = weightedSum(Term{1.0F, arm[frame]}, Term{1.0F, way}, Term{-1.0F, travel.to.pose});
      arm[frame].wrist = shortOfFullReach(arm[frame].wrist, usual, size * Physique::kStandardArmLength);
    }
  }
  return lead;
}

int fallTo(const ArmPose& rest, PerSide<bool> raised, float size, float fps, Arms& arms) {
  for (std::vector<ArmPose>& arm : arms) std::ranges::reverse(arm);
  const int tail = riseFrom(rest, raised, size, fps, arms);
  for (std::vector<ArmPose>& arm : arms) std::ranges::reverse(arm);
  return tail;
}

/// Trackers mistake the back of a hand for its palm, and the hand then winds further than a forearm can. Such
/// a palm is given up for one that faces the thigh when low, and the listener when raised.
void steadyPalm(const Body& body, Side side, float fps, std::vector<ArmPose>& arm) {
  constexpr float kWidestTwist = 230 * kDegree;
  const auto [least, most] = std::ranges::minmax(arm, {}, &ArmPose::twist);
  if (most.twist - least.twist < kWidestTwist) return;
  const ArmLengths lengths(body, side);
  std::vector<Vec3> wrists;
  wrists.reserve(arm.size());
  for (ArmPose pose : arm) {
    const float raised = easeBetween(-0.8, 0.1, pose.wrist.y / lengths.reach());
    const Vec3 palm = glm::mix(-kX, kZ, raised) - 0.2F * kY;
    const Quat hand = frameFromXY(solveArm(lengths, pose).hand * kX, -palm);
    pose.twist = 0;
    orientHand(lengths, hand, pose);
    limitWrist(pose);
    wrists.emplace_back(pose.twist, pose.deviation, pose.extension);
  }
  wrists = smoothed(wrists, 0.06F * fps);
  for (std::size_t frame = 0; frame < arm.size(); ++frame) {
    ArmPose& pose = arm[frame];
    pose.twist = wrists[frame].x;
    pose.deviation = wrists[frame].y;
    pose.extension = wrists[frame].z;
    pose.upperRoll = 0;
    shareTwist(body, side, pose);
  }
}

/// Fingers that the source lacks, or never tracked, would look limp in a gesture, so they open a little.
std::optional<HandShape> shapeForIdleFingers(const std::vector<ArmPose>& arm) {
  const HandShape relaxed = relaxedHand();
  const auto isRelaxed = [&](const ArmPose& pose) {
    return std::ranges::equal(pose.fingers, relaxed,
                              [](Vec3 a, Vec3 b) { return glm::distance(a, b) < 3 * kDegree; });
  };
  return std::ranges::all_of(arm, isRelaxed) ? handShapeNamed("loose") : std::nullopt;
}

/// The hand takes the shape as it rises, and lets go of it as it falls.
void shapeHand(const HandShape& shape, const SyncTimes& sync, float fps, std::vector<ArmPose>& arm) {
  const Seconds formed = std::midpoint(sync[kReady], sync[kStrokeStart]) + 0.1;
  const Seconds loosened = std::lerp(sync[kRelax], sync[kEnd], 0.8);
  for (std::size_t frame = 0; frame < arm.size(); ++frame) {
    const Seconds time = static_cast<Seconds>(frame) / fps;
    const float amount = easeBetween(0, std::min(formed, sync[kStroke]), time) *
                         (1 - easeBetween(sync[kRelax], loosened, time));
    for (std::size_t joint = 0; joint < shape.size(); ++joint)
      arm[frame].fingers[joint] = glm::mix(arm[frame].fingers[joint], shape[joint], amount);
  }
}

HumanMotion perform(const HumanMotion& source, const Arms& arms, const std::vector<TorsoOffset>& torso) {
  const Body& body = source.performer->body;
  const HumanPose stance = neutralStance(body);
  const PerSide<BoneFrame> feet = footFrames(body, stance);
  HumanMotion motion{source.performer, source.fps};
  motion.frames.reserve(torso.size());
  for (std::size_t frame = 0; frame < torso.size(); ++frame) {
    HumanPose pose = stance;
    addOffset(torso[frame], body.legLength(), pose);
    plantFeet(body, feet, pose);
    for (const Side side : kSides) poseArm(body, side, arms[side][frame], pose);
    motion.frames.push_back(boneFrames(body, pose));
  }
  return motion;
}

}  // namespace

LearnedMotion learnGesture(const HumanMotion& source, const Passage& passage, const Guidance& guidance) {
  const Physique& performer = *source.performer;
  const Frames frames = Frames(source.frames).subspan(passage.first, passage.last - passage.first + 1);
  Arms arms = armsOf(performer, frames);
  std::vector<TorsoOffset> torso =
      torsoOf(performer.body, frames, takesSteps(source, passage.first, passage.last), source.fps);

  const PerSide<float> reach = reachOf(source, passage);
  const float least = std::max(kLeastTravel / 2, kTakingPart * std::ranges::max(reach));
  PerSide<bool> active{};
  PerSide<bool> rises{};
  PerSide<bool> falls{};
  const ArmPose hanging =
      measureArm(performer.body, boneFrames(performer.body, neutralStance(performer.body)), kLeft);
  for (const Side side : kSides) {
    active[side] = guidance.hands ? includes(*guidance.hands, side) : reach[side] >= least;
    // A hand that is asked for although it stays put is holding a pose, such as a palm to strike.
    const bool posed = reach[side] < least;
    rises[side] = posed || passage.beginsRaised[side];
    falls[side] = posed || passage.endsRaised[side];
    if (!active[side]) std::ranges::fill(arms[side], hanging);
    if (guidance.tracked) steadyPalm(performer.body, side, source.fps, arms[side]);
  }
  const int lead = riseFrom(hanging, rises, performer.size(), source.fps, arms);
  const int tail = fallTo(hanging, falls, performer.size(), source.fps, arms);
  torso.insert(torso.begin(), lead, TorsoOffset(torso.front()));
  torso.insert(torso.end(), tail, TorsoOffset(torso.back()));
  if (lead + tail > 0) smoothTurns(torso, 0.03F * source.fps);

  LearnedMotion learned{.hands = handsMoved(active), .origin = (passage.first - lead) / Seconds(source.fps)};
  FixedTimes marks = guidance.marks;
  for (std::optional<Seconds>& mark : marks) {
    if (mark) *mark -= learned.origin;
  }
  learned.sync = completeMarks(marks, perform(source, arms, torso));

  const TorsoOffset drift = torso.back();
  for (std::size_t frame = 0; frame < torso.size(); ++frame) {
    const Seconds from = std::min(learned.sync[kRelax], learned.sync[kEnd] - 0.5);
    const float home =
        easeBetween(std::max(from, 0.0), learned.sync[kEnd], static_cast<Seconds>(frame) / source.fps);
    torso[frame] = weightedSum(Term{1.0F, torso[frame]}, Term{-home, drift});
  }
  for (const Side side : kSides) {
    const std::optional<HandShape> shape =
        guidance.handShape ? guidance.handShape : shapeForIdleFingers(arms[side]);
    if (active[side] && shape) shapeHand(*shape, learned.sync, source.fps, arms[side]);
  }
  learned.motion = perform(source, arms, torso);
  return learned;
}

LearnedMotion learnPosture(const HumanMotion& source, const Guidance& guidance) {
  const Body& body = source.performer->body;
  const BoneFrames& first = source.frames.front();
  const BoneFrame place{across(first[kHips].position, kY), headingOf(first)};
  Arms arms = armsOf(*source.performer, source.frames);
  HumanMotion motion{source.performer, source.fps};
  for (std::size_t frame = 0; frame < source.frames.size(); ++frame) {
    HumanPose pose = poseOf(source.frames[frame]);
    pose.hips = place.toLocal(pose.hips);
    pose.rotation[kHips] = glm::conjugate(place.rotation) * pose.rotation[kHips];
    for (const Side side : kSides) {
      ArmPose& arm = arms[side][frame];
      if (guidance.handShape && includes(guidance.hands.value_or(Hands::Both), side))
        arm.fingers = *guidance.handShape;
      poseArm(body, side, arm, pose);
    }
    motion.frames.push_back(boneFrames(body, pose));
  }
  if (motion.duration() < 1) motion = breathingIdle(motion.performer, poseOf(motion.frames.front()));
  LearnedMotion learned{std::move(motion)};
  for (const SyncPoint point : kSyncPoints)
    learned.sync[point] = learned.motion.duration() * static_cast<Seconds>(point) / (kSyncPointCount - 1);
  return learned;
}

bool takesSteps(const HumanMotion& motion, int first, int last) {
  constexpr float kStep = 0.2F;  // Leg lengths.
  const BoneFrames& start = motion.frames[first];
  return std::any_of(&start, &motion.frames[last] + 1, [&](const BoneFrames& frames) {
    return std::max(glm::distance(frames[kLeftFoot].position, start[kLeftFoot].position),
                    glm::distance(frames[kRightFoot].position, start[kRightFoot].position)) >
           kStep * motion.performer->body.legLength();
  });
}

}  // namespace gestura::impl::inline gesture
