#include "stage/gaze.hpp"

namespace gestura::impl {
namespace {

/// Each angle, eased into its range. `knee` and `limit` are in degrees.
Vec2 limited(Vec2 bearing, Vec2 knee, Vec2 limit) {
  for (int axis = 0; axis < 2; ++axis) {
    bearing[axis] = std::copysign(
        softLimit(std::abs(bearing[axis]), knee[axis] * kDegree, limit[axis] * kDegree), bearing[axis]);
  }
  return bearing;
}

/// What the eyes manage without help from the head.
Vec2 byEyesAlone(Vec2 bearing) { return limited(bearing, {24, 16}, {30, 22}); }

/// The part of `bearing` that the torso takes: its share, and what the neck cannot manage.
Vec2 byTorso(Vec2 bearing, std::optional<Influence> influence) {
  constexpr std::array kShares{0.0F, 0.0F, 0.3F, 0.5F, 0.7F};
  if (influence == Influence::Eyes) bearing -= byEyesAlone(bearing);
  const float share = influence ? kShares[static_cast<int>(*influence)]
                                : 0.3F * easeBetween(15 * kDegree, 70 * kDegree, std::abs(bearing.x));
  const Vec2 left = bearing * Vec2(1 - share, 1 - 0.4F * share);
  return limited(bearing - limited(left, {55, 35}, {70, 50}), {95, 25}, {115, 35});
}

}  // namespace

Vec2 bearingOf(Vec3 direction) {
  return {std::atan2(direction.x, direction.z),
          std::atan2(direction.y, std::hypot(direction.x, direction.z))};
}

Quat turnTo(Vec2 bearing) { return glm::angleAxis(bearing.x, kY) * glm::angleAxis(-bearing.y, kX); }

TorsoOffset torsoTurn(Vec2 bearing, Influence influence) {
  const float above = influence == Influence::Whole ? 0.6F * bearing.x : bearing.x;
  const float twist = limited({above, 0}, {40, 0}, {62, 0}).x;
  const std::array shares =
      influence == Influence::Shoulder ? std::array{0.1F, 0.35F, 0.55F} : std::array{0.33F, 0.34F, 0.33F};
  TorsoOffset offset;
  offset.turns[kHips].y = bearing.x - twist;
  for (int bone = kSpine; bone <= kUpperChest; ++bone)
    offset.turns[bone] = Vec3(-bearing.y * std::cos(bearing.x / 2), twist, 0) * shares[bone - kSpine];
  return offset;
}

Gazing::Gazing(const Body& body, const Lane<Gaze>& glances, const Lane<Gaze>& gazes, const Targets& targets,
               Seconds time, const HumanPose& pose)
    : body_(body),
      targets_(targets),
      time_(time),
      eyes_((body.offset(kLeftEye) + body.offset(kRightEye)) / 2.0F) {
  const auto take = [&](const Lane<Gaze>::Entry& entry) {
    if (count_ == kMostAtOnce) {
      std::shift_left(active_.begin(), active_.end(), 1);
      --count_;
    }
    active_[count_++] = {&entry.part, &entry.envelope};
  };
  glances.forEach(time, take);
  gazes.forEach(time, take);
  if (count_ == 0) return;

  const Trunk trunk(body, pose);
  chest_ = trunk[kUpperChest];
  eyesInWorld_ = trunk[kHead].toWorld(eyes_);
  for (Active& one : std::span(active_).first(count_)) {
    constexpr float kFar = 10;
    const Vec3 way = one.gaze->focus ? targets.at(*one.gaze->focus, time) - eyesInWorld_
                                     : turnTo({bearingOf(pose.rotation[kHips] * kZ).x, 0}) * kZ * kFar;
    one.point = eyesInWorld_ + turnTo(bearingOf(way) + one.gaze->offset) * kZ * glm::length(way);
  }
}

bool Gazing::torso(TorsoOffset& offset) const {
  if (count_ == 0) return false;
  offset = {};
  for (const auto& [gaze, envelope, point] : active()) {
    const Vec2 bearing = bearingOf(glm::conjugate(chest_.rotation) * (point - eyesInWorld_));
    const TorsoOffset own = gaze->letsGo ? TorsoOffset{}
                                         : torsoTurn(byTorso(bearing, gaze->influence),
                                                     gaze->influence.value_or(Influence::Waist));
    offset = blend(offset, own, envelope->at(time_, 0.1));
  }
  return true;
}

Quat Gazing::turnHead(HumanPose& pose) const {
  Quat chest = kNoRotation;
  for (int bone = kHips; bone <= kUpperChest; ++bone) chest *= pose.rotation[bone];
  const Quat unturned = pose.rotation[kNeck] * pose.rotation[kHead];
  if (count_ == 0) return chest * unturned;

  // All in the chest's frame. The neck takes part of the turn, which moves the eyes, so aiming is repeated.
  const BoneFrame frame = Trunk(body_, pose)[kUpperChest];
  const Vec2 own = bearingOf(unturned * kZ);
  const auto neckAndHead = [&](Vec2 bearing) {
    const Quat turn = turnTo(bearing) * glm::conjugate(turnTo(own));
    return std::pair(blend(kNoRotation, turn, 0.45F) * pose.rotation[kNeck], turn * unturned);
  };
  Vec2 bearing = own;
  for (const auto& [gaze, envelope, point] : active()) {
    Vec2 goal = own;
    for (int round = 0; round < 3 && !gaze->letsGo; ++round) {
      const auto [neck, head] = neckAndHead(goal);
      const Vec3 eyes = body_.offset(kNeck) + neck * body_.offset(kHead) + head * eyes_;
      goal = bearingOf(frame.toLocal(point) - eyes);
      if (gaze->influence == Influence::Eyes) goal -= byEyesAlone(goal - bearing);
      goal = limited(goal, {76, 58}, {88, 68});
    }
    bearing += (goal - bearing) * (gaze->headShare * envelope->at(time_, 0.05));
  }
  const auto [neck, head] = neckAndHead(bearing);
  pose.rotation[kNeck] = neck;
  pose.rotation[kHead] = glm::conjugate(neck) * head;
  return chest * head;
}

void Gazing::turnEyes(const BoneFrame& head, Quat ahead, Vec2 aside, HumanPose& pose) const {
  for (const Side side : kSides) {
    const Bone eye = onSide(side, kLeftEye);
    const Vec2 own = bearingOf(glm::conjugate(head.rotation) * ahead * pose.rotation[eye] * kZ);
    Vec2 bearing = own;
    for (const auto& [gaze, envelope, point] : active()) {
      const Vec3 seen = gaze->eyesStayOn ? targets_.at(*gaze->eyesStayOn, time_) : point;
      const bool free = gaze->letsGo || (gaze->headOnly && !gaze->eyesStayOn);
      const Vec2 goal = free ? own : bearingOf(head.toLocal(seen) - body_.offset(eye));
      // The eyes get there first, and turn back as the head catches up.
      bearing += (goal - bearing) * envelope->at(time_, 0, 0.35);
    }
    pose.rotation[eye] = turnTo(limited(bearing + aside, {30, 22}, {36, 28}));
  }
}

}  // namespace gestura::impl
