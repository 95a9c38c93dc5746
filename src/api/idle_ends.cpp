#include "api/idle_ends.hpp"

#include <fmt/core.h>

#include "body/ik/leg.hpp"
#include "capture/solve/blend_poses.hpp"
#include "formats/clip/clip_extras.hpp"

namespace gestura::impl {
namespace {

constexpr Seconds kLipsJoin = 0.06;  ///< The embedded voice begins its first word then.

bool isPostureShift(const Outcome& outcome) {
  return outcome.kind == Outcome::Kind::Posture && outcome.wasSeen() && outcome.element.ends_with("Shift");
}

bool hasStroke(const Outcome& outcome) { return outcome.wasSeen() && outcome.kind != Outcome::Kind::Posture; }

/// The stretch of the performance that must show as it was planned: from its first stroke to the end of its
/// last stroke or word.
std::pair<Seconds, Seconds> strokesAndWords(const Plan& plan) {
  constexpr Seconds kShortestLead = 0.3;
  Seconds first = kNever;
  Seconds last = 0;
  for (const auto& [id, outcome] : plan.outcomes) {
    if (!hasStroke(outcome)) continue;
    const Seconds lead = std::max(outcome.sync[kStrokeStart], kShortestLead);
    first = std::min({first, lead, outcome.sync[kStroke]});
    last = std::max(last, outcome.sync[kStrokeEnd]);
  }
  for (const Outcome& outcome : plan.others) {
    if (outcome.wasSeen()) last = std::max(last, outcome.sync[outcome.utterance ? kEnd : kStrokeEnd]);
  }
  return {first, last};
}

/// A foot that has far to go steps there, the left one first. One that has not stays on the floor.
PerSide<BoneFrame> feetBetween(const Body& body, const HumanPose& from, const HumanPose& to, float progress) {
  const float scale = body.legLength() / 0.85F;
  PerSide<BoneFrame> feet = footFrames(body, from);
  const PerSide<BoneFrame> goals = footFrames(body, to);
  for (const Side side : kSides) {
    const Vec3 way = goals[side].position - feet[side].position;
    const float length = std::hypot(way.x, way.z);
    const float steps = easeBetween(0.01F * scale, 0.02F * scale, length);
    const float inStep = saturate((progress - (side == kLeft ? 0.05F : 0.5F)) / 0.45F);
    const float done = std::lerp(ease(progress), ease(inStep), steps);
    const float rise = std::sin(kPi * inStep);
    const float lift = steps * std::min(0.4F * length, 0.05F * scale) * rise * rise;
    feet[side] = {feet[side].position + way * done + lift * kY,
                  blend(feet[side].rotation, goals[side].rotation, done)};
  }
  return feet;
}

/// `progress` runs evenly from 0 to 1.
HumanPose between(const Body& body, const HumanPose& from, const HumanPose& to, float progress) {
  HumanPose pose = blendPoses(from, to, ease(progress));
  plantFeet(body, feetBetween(body, from, to, progress), pose);
  return pose;
}

/// `pose`, moved by what takes `from` to `to`. Its feet move as theirs do.
HumanPose shifted(const Body& body, HumanPose pose, const HumanPose& from, const HumanPose& to) {
  PerSide<BoneFrame> feet = footFrames(body, pose);
  const PerSide<BoneFrame> before = footFrames(body, from);
  const PerSide<BoneFrame> after = footFrames(body, to);
  for (const Side side : kSides) {
    feet[side].position += after[side].position - before[side].position;
    feet[side].rotation *= glm::conjugate(before[side].rotation) * after[side].rotation;
  }
  pose.hips += to.hips - from.hips;
  for (const Bone bone : kBones)
    pose.rotation[bone] *= glm::conjugate(from.rotation[bone]) * to.rotation[bone];
  plantFeet(body, feet, pose);
  return pose;
}

/// Without seed, style and mood.
CharacterSettings idlerOf(const CharacterSettings& own) {
  return {.mask = own.mask, .over = own.over, .speaker = own.speaker, .speakerDials = own.speakerDials};
}

}  // namespace

std::vector<Behavior> openingPostures(const Block& block, const Plan& plan) {
  std::vector<Behavior> postures;
  for (const Behavior& behavior : block.behaviors) {
    const bool opens = std::ranges::any_of(plan.outcomes, [&](const auto& entry) {
      const Outcome& outcome = entry.second;
      return isPostureShift(outcome) && outcome.sync[kStart] <= 0 && outcome.name() == behavior.id;
    });
    if (opens && std::holds_alternative<PostureBehavior>(behavior.action)) postures.push_back(behavior);
  }
  return postures;
}

IdleEnds::IdleEnds(const std::shared_ptr<Performer>& performer,
                   const std::shared_ptr<const Repertoire>& repertoire, const Plan& plan,
                   std::vector<Behavior> opening, double fps)
    : performer_(performer), idler_(repertoire, idlerOf(performer->settings())) {
  Block postures{.id = "idle", .behaviors = std::move(opening)};
  for (std::size_t i = 0; i < postures.behaviors.size(); ++i) postures.behaviors[i].id = std::to_string(i);
  idler_.perform(postures, 0);
  idler_.poseAt(0, rest_);
  restFace_ = idler_.faceAt(0, rest_);
  performer->poseAt(0, first_);
  firstFace_ = performer->faceAt(0, first_);

  // The way back begins as the last retraction comes to rest.
  constexpr Seconds kOverlap = 0.3;
  const auto [firstStroke, lastStroke] = strokesAndWords(plan);
  joined_ = std::min(crossingTime(0), firstStroke);
  leaving_ = std::max({plan.duration - kOverlap, lastStroke, joined_});
  const ClipSettings& clip = performer->settings().clip;
  if (const std::optional<SpokenSpan> spoken = clip.fitsAudio ? spokenSpan(plan) : std::nullopt) {
    const std::size_t frames = std::max<std::size_t>(frameCount(spoken->end + clip.tail, fps), 2);
    endAt(static_cast<double>(frames - 1) / fps, lastStroke);
    return;
  }
  if (std::ranges::any_of(plan.outcomes, [](const auto& entry) {
        return isPostureShift(entry.second) && entry.second.sync[kStart] > 0;
      })) {
    // A change of posture knows the way round the body, which a blend does not.
    constexpr Seconds kChange = 1;
    if (postures.behaviors.empty()) postures.composition = Composition::Replace;
    performer->perform(postures, plan.duration);
    leaving_ = plan.duration + kChange - kOverlap;
  }
  end_ = std::ceil((leaving_ + crossingTime(leaving_ + kOverlap)) * fps) / fps;
}

void IdleEnds::endAt(Seconds end, Seconds lastStroke) {
  // The hands are seldom farther from rest than as the last stroke ends.
  const Seconds from = std::min(lastStroke, end);
  const Seconds quickest = 0.3 + 0.35 * std::sqrt(std::min(distanceAt(from), 2.0F));
  end_ = end;
  leaving_ = std::max(std::min(std::max(from, end - crossingTime(from)), end - quickest), end / 2);
  joined_ = std::min(joined_, leaving_);
}

std::vector<std::string> IdleEnds::warningsOf(const Plan& plan) const {
  constexpr double kUnnoticed = 0.35;  // Of the time of the way back, in which it goes a quarter of the way.
  const Seconds shownUntil = std::lerp(leaving_, end_, kUnnoticed);
  std::vector<std::string> warnings;
  for (const auto& [id, outcome] : plan.outcomes) {
    if (!hasStroke(outcome) || outcome.sync[kStrokeEnd] <= shownUntil) continue;
    const Seconds tail = performer_->settings().clip.tail + outcome.sync[kStrokeEnd] - shownUntil;
    warnings.push_back(fmt::format(
        "{} ({}) is cut short to fit the audio; a tail of about {:.1f} s would keep it", outcome.id,
        outcome.lexeme.empty() ? outcome.animation : outcome.lexeme, std::ceil(10 * tail + 0.5) / 10));
  }
  return warnings;
}

Seconds IdleEnds::crossingTime(Seconds time) const {
  return std::min(0.7 + 1.2 * std::sqrt(distanceAt(time)), 2.0);
}

float IdleEnds::distanceAt(Seconds time) const {
  const Body& body = performer_->repertoire().physique().body;
  HumanPose pose;
  performer_->poseAt(time, pose);
  const BoneFrames here = boneFrames(body, pose);
  const BoneFrames there = boneFrames(body, rest_);
  float farthest = 0;
  for (const Bone bone : kBones)
    farthest =
        std::max(farthest, glm::distance(here[bone].position, there[bone].position) / body.armLength());
  return farthest;
}

void IdleEnds::baseAt(Seconds time, std::span<Transform> nodes) const {
  if (!idler_.settings().over || time <= 0 || time >= end_ - 1e-9) return idler_.nodesAt(0, nodes);
  HumanPose pose;
  Vec3 swell = idler_.poseAt(time, pose);
  if (time > leaving_) {
    const auto progress = static_cast<float>((time - leaving_) / (end_ - leaving_));
    pose = homeward(pose, time, progress);
    swell *= 1 - ease(progress);
  }
  idler_.toNodes(pose, swell, nodes);
}

HumanPose IdleEnds::homeward(const HumanPose& pose, Seconds time, float progress) const {
  // The idle's loop runs up to its own end, so that the speed carries over into what follows too.
  const Body& body = idler_.repertoire().physique().body;
  HumanPose idle;
  idler_.poseAt(time - end_, idle);
  plantFeet(body, footFrames(body, rest_), idle);
  return between(body, pose, idle, progress);
}

void IdleEnds::nodesAt(Seconds time, std::span<Transform> nodes, FacePose* shown) const {
  if (time <= 0 || time >= end_ - 1e-9) return idler_.nodesAt(0, nodes, shown);
  if (time >= joined_ && time <= leaving_) return performer_->nodesAt(time, nodes, shown);

  const Avatar& avatar = performer_->repertoire().avatar();
  const Body& body = avatar.physique->body;
  HumanPose own;
  Vec3 swell = performer_->poseAt(time, own);
  FacePose face = performer_->faceAt(time, own);
  HumanPose pose;
  if (time < joined_) {
    // Only the difference fades, so that a gesture that begins at once keeps its speed.
    const auto progress = static_cast<float>(time / joined_);
    pose = between(body, shifted(body, own, first_, rest_), own, progress);
    const FacePose difference = weightedSum(Term{1.0F, restFace_}, Term{-1.0F, firstFace_});
    const FacePose lips = blend(restFace_, face, easeBetween(0, kLipsJoin, time));
    face = weightedSum(Term{1.0F, face}, Term{1 - ease(progress), difference});
    clampShapes(face);
    face.visemes = lips.visemes;
    swell *= ease(progress);
  } else {
    const auto progress = static_cast<float>((time - leaving_) / (end_ - leaving_));
    pose = homeward(own, time, progress);
    // In a fitted clip the lips may still be speaking.
    const FacePose lips = blend(face, restFace_, easeBetween(end_ - kLipsJoin, end_, time));
    face = blend(face, restFace_, ease(progress));
    face.visemes = lips.visemes;
    face.speaking = lips.speaking;
    swell *= 1 - ease(progress);
  }

  if (shown != nullptr) *shown = face;
  avatar.face.moveBones(face, pose);
  performer_->toNodes(pose, swell, nodes);
}

}  // namespace gestura::impl
