#include "stage/gaze.hpp"

namespace gestura::impl {
namespace {

/// `angle`, eased into its range. `knee` and `limit` are in degrees.
inline float limited(float angle, float knee, float limit) {
  if (std::abs(angle) <= knee * kDegree) return angle;
  return std::copysign(softLimit(std::abs(angle), knee * kDegree, limit * kDegree), angle);
}

inline Vec2 limited(Vec2 bearing, Vec2 knee, Vec2 limit) {
  return {limited(bearing.x, knee.x, limit.x), limited(bearing.y, knee.y, limit.y)};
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

TorsoOffset torsoTurn(Vec2 bearing, Influence influence) {
  const float above = influence == Influence::Whole ? 0.6F * bearing.x : bearing.x;
  const float twist = limited(above, 40, 62);
  const std::array shares =
      influence == Influence::Shoulder ? std::array{0.1F, 0.35F, 0.55F} : std::array{0.33F, 0.34F, 0.33F};
  TorsoOffset offset;
  offset.turns[kHips].y = bearing.x - twist;
  const Vec3 turn(-bearing.y * sineAndCosine(bearing.x / 2).cosine, twist, 0);
  for (int bone = kSpine; bone <= kUpperChest; ++bone) offset.turns[bone] = turn * shares[bone - kSpine];
  return offset;
}

Gazing::Gazing(const Body& body, const Lane<Gaze>& glances, const Lane<Gaze>& gazes, const Targets& targets,
               Seconds time, const Trunk& trunk)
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

  eyesInWorld_ = trunk[kHead].toWorld(eyes_);
  for (Active& one : std::span(active_).first(count_)) {
    constexpr float kFar = 10;
    one.point = one.gaze->focus ? targets.at(*one.gaze->focus, time)
                                : eyesInWorld_ + unitOr(across(trunk[kHips].rotation * kZ, kY), kZ) * kFar;
    if (one.gaze->offset == Vec2(0)) continue;
    const Vec3 way = one.point - eyesInWorld_;
    one.point = eyesInWorld_ + turnTo(bearingOf(way) + one.gaze->offset) * kZ * glm::length(way);
  }
}

GESTURA_HOT std::optional<TorsoOffset> Gazing::torso(const BoneFrame& chest) const {
  std::optional<TorsoOffset> offset;
  for (const auto& [gaze, envelope, point] : active()) {
    const Vec2 part =
        gaze->letsGo
            ? Vec2(0)
            : byTorso(bearingOf(glm::conjugate(chest.rotation) * (point - eyesInWorld_)), gaze->influence);
    if (!offset && part == Vec2(0)) continue;
    const TorsoOffset own = torsoTurn(part, gaze->influence.value_or(Influence::Waist));
    const float weight = envelope->at(time_, 0.1);
    offset = weight == 1 ? own : blend(offset.value_or(TorsoOffset{}), own, weight);
  }
  return offset;
}

GESTURA_HOT Quat Gazing::turnHead(const BoneFrame& chest, HumanPose& pose) const {
  const Quat unturned = pose.rotation[kNeck] * pose.rotation[kHead];
  if (count_ == 0) return chest.rotation * unturned;

  // All in the chest's frame.
  const Vec2 own = bearingOf(unturned * kZ);
  const Quat undoOwn = glm::conjugate(turnTo(own));
  const auto byNeck = [](Quat turn) { return blendByChord(kNoRotation, turn, 0.45F); };
  const Vec3 neckBone = pose.rotation[kNeck] * body_.offset(kHead);
  const Vec3 eyes = unturned * eyes_;
  // The eyes sweep round this point, which hardly moves across the line of sight.
  const Vec3 behindEyes = neckBone + kY * eyes_.y;
  Vec2 bearing = own;
  for (const auto& [gaze, envelope, point] : active()) {
    const Vec3 target = chest.toLocal(point) - body_.offset(kNeck);
    const auto aimFrom = [&, &gaze = gaze](Vec3 place) {
      Vec2 goal = bearingOf(target - place);
      if (gaze->influence == Influence::Eyes) goal -= byEyesAlone(goal - bearing);
      return limited(goal, {76, 58}, {88, 68});
    };
    Vec2 goal = own;
    if (!gaze->letsGo) {
      const Quat turn = turnTo(aimFrom(behindEyes)) * undoOwn;
      goal = aimFrom(byNeck(turn) * neckBone + turn * eyes);
    }
    bearing += (goal - bearing) * (gaze->headShare * envelope->at(time_, 0.05));
  }
  const Quat turn = turnTo(bearing) * undoOwn;
  const Quat head = turn * unturned;
  pose.rotation[kNeck] = byNeck(turn) * pose.rotation[kNeck];
  pose.rotation[kHead] = glm::conjugate(pose.rotation[kNeck]) * head;
  return chest.rotation * head;
}

GESTURA_HOT void Gazing::turnEyes(const BoneFrame& head, Quat ahead, Vec2 aside, HumanPose& pose) const {
  const auto eyeOf = [](Side side) { return onSide(side, kLeftEye); };
  const auto ownBearings = [&] {
    const Quat level = glm::conjugate(head.rotation) * ahead;
    return PerSide<Vec2>{bearingOf(level * (pose.rotation[kLeftEye] * kZ)),
                         bearingOf(level * (pose.rotation[kRightEye] * kZ))};
  };
  std::optional<PerSide<Vec2>> bearings;  // Unset while they are the eyes' own.
  for (const auto& [gaze, envelope, point] : active()) {
    PerSide<Vec2> goals;
    if (gaze->letsGo || (gaze->headOnly && !gaze->eyesStayOn)) {
      goals = ownBearings();
    } else {
      const Vec3 seen = head.toLocal(gaze->eyesStayOn ? targets_.at(*gaze->eyesStayOn, time_) : point);
      for (const Side side : kSides) goals[side] = bearingOf(seen - body_.offset(eyeOf(side)));
    }
    // The eyes get there first, and turn back as the head catches up.
    if (const float weight = envelope->at(time_, 0, 0.35); weight < 1) {
      const PerSide<Vec2> before = bearings ? *bearings : ownBearings();
      for (const Side side : kSides) goals[side] = glm::mix(before[side], goals[side], weight);
    }
    bearings = goals;
  }
  if (!bearings) bearings = ownBearings();
  for (const Side side : kSides)
    pose.rotation[eyeOf(side)] = turnTo(limited((*bearings)[side] + aside, {30, 22}, {36, 28}));
}

}  // namespace gestura::impl
