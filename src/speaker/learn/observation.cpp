#include "speaker/learn/observation.hpp"

#include <numeric>

#include "body/ik/avoidance.hpp"
#include "body/ik/bearing.hpp"

namespace gestura::impl::inline speaker {
namespace {

constexpr float kRate = Phrasebook::kFps;

/// The mean of what lies within `seconds` of each sample, taken twice so that it has no corners.
template <typename Value>
std::vector<Value> driftOf(std::vector<Value> values, float seconds) {
  const auto radius = static_cast<std::size_t>(seconds * kRate);
  for (int pass = 0; pass < 2; ++pass) {
    const std::vector<Value> from = values;
    Value sum(0);
    for (std::size_t i = 0, first = 0, end = 0; i < from.size(); ++i) {
      while (end < std::min(i + radius + 1, from.size())) sum += from[end++];
      while (first + radius < i) sum -= from[first++];
      values[i] = sum / static_cast<float>(end - first);
    }
  }
  return values;
}

float downOf(Quat turn) { return -bearingOf(turn * kZ).y; }

/// A frame's trunk and legs, in the world.
struct Standing {
  Quat head, chest, pelvis;
  Vec3 hips, trunk;
  PerSide<Vec3> feet;
  bool sits;
};

RecordedArm recordedArm(const Body& body, const BoneFrames& frames, Side side) {
  const ArmPose arm = measureArm(body, frames, side);
  return {0,
          arm.wrist / body.armLength(side),
          arm.swivel,
          arm.twist,
          arm.deviation,
          arm.extension,
          arm.clavicle,
          0,
          0,
          arm.fingers};
}

/// Hands that were clasped may stay so.
float handOverlapOf(const Physique& physique, const HumanPose& pose, const BoneFrames& frames) {
  const Body& body = physique.body;
  if (glm::distance(frames[kLeftHand].position, frames[kRightHand].position) > 2.5F * body.handLength(kLeft))
    return 0;
  const Trunk trunk(body, pose);
  const auto probes = [&](Side side) {
    const ArmPose arm = measureArm(body, frames, side);
    return HandProbes(physique, side, ArmSpace(body, trunk, side, arm.clavicle), arm,
                      solveArm({body, side}, arm));
  };
  return std::clamp(handsIntrusion({probes(kLeft), probes(kRight)}, 1).depth / body.armLength(), 0.0F, 0.04F);
}

float kneeBendOf(const BoneFrames& frames, Side side) {
  const Vec3 knee = frames[onSide(side, kLeftLowerLeg)].position;
  return angleBetween(knee - frames[onSide(side, kLeftUpperLeg)].position,
                      frames[onSide(side, kLeftFoot)].position - knee);
}

/// Where the person faces, with all but the slowest turning left out.
std::vector<float> headingsOf(std::span<const Standing> stands) {
  std::vector<float> headings;
  for (const Standing& stand : stands)
    headings.push_back(nearestTurn(twistAngle(stand.pelvis, kY), headings.empty() ? 0 : headings.back()));
  const std::vector<float> slow = driftOf(headings, 20);
  // Planted feet cannot follow somebody who turns round.
  for (std::size_t i = 0; i < slow.size(); ++i) {
    const float turn = headings[i] - slow[i];
    headings[i] -= std::copysign(softLimit(std::abs(turn), 22 * kDegree, 40 * kDegree), turn);
  }
  return headings;
}

/// The addressee is where the head points most, and for choice ahead of the body. Returns the yaws of head
/// and chest at those times.
Vec2 addressingYaws(std::span<const Vec2> yaws) {
  constexpr float kSpread = 12 * kDegree;
  Vec2 best(0);
  float most = 0;
  for (int degrees = -60; degrees <= 60; degrees += 4) {
    const float yaw = static_cast<float>(degrees) * kDegree;
    Vec3 sum(0);
    for (const Vec2 own : yaws) sum += Vec3(own, 1) * easeBetween(2 * kSpread, 0, std::abs(own.x - yaw));
    const float score = sum.z / (1 + 6 * yaw * yaw);
    if (score > most) std::tie(most, best) = std::pair(score, Vec2(sum) / sum.z);
  }
  return best;
}

UsualStance usualStanceOf(std::span<const Standing> stands, float leg) {
  UsualStance usual;
  const float share = 1 / static_cast<float>(stands.size());
  for (const Standing& stand : stands) {
    const Vec3 feet = (stand.feet[kLeft] - stand.feet[kRight]) / leg;
    const Vec3 ahead = unitOr(across(stand.chest * kZ, kY), kZ);
    usual.lean += share * std::atan2(glm::dot(stand.trunk, ahead), stand.trunk.y);
    usual.chestPitch += share * downOf(stand.chest);
    usual.headPitch += share * downOf(stand.head);
    usual.feetApart += share * feet.x;
    usual.leftAhead += share * feet.z;
  }
  return usual;
}

void setTrunks(std::span<Standing> stands, float leg, Observation& seen) {
  const std::vector<float> headings = headingsOf(stands);
  std::vector<Vec3> middles;
  for (const Standing& stand : stands) middles.push_back(0.5F * (stand.feet[kLeft] + stand.feet[kRight]));
  middles = driftOf(middles, 0.4F);
  std::vector<Vec2> yaws;
  float pelvisPitch = 0;
  float ahead = 0;
  for (std::size_t i = 0; i < stands.size(); ++i) {
    Standing& stand = stands[i];
    const Quat back = glm::angleAxis(-headings[i], kY);
    for (Quat* turn : {&stand.head, &stand.chest, &stand.pelvis}) *turn = back * *turn;
    for (Vec3* place : {&stand.hips, &stand.feet[kLeft], &stand.feet[kRight]})
      *place = back * (*place - middles[i]);
    stand.trunk = back * stand.trunk;
    yaws.emplace_back(bearingOf(stand.head * kZ).x, twistAngle(stand.chest, kY));
    pelvisPitch += downOf(stand.pelvis) / static_cast<float>(stands.size());
    ahead += stand.hips.z / static_cast<float>(stands.size());
  }
  seen.stance = usualStanceOf(stands, leg);
  const Vec2 addressing = addressingYaws(yaws);
  const std::vector<float> knees = driftOf(seen.series([](const auto& frame) { return frame.knees; }), 0.25F);
  for (std::size_t i = 0; i < stands.size(); ++i) {
    const auto from = [](Quat turn, float yaw, float pitch) {
      return toRotationVector(glm::angleAxis(-yaw, kY) * turn * aboutX(-pitch));
    };
    const auto bounded = [](float value, float most) {
      return std::copysign(softLimit(std::abs(value), 0.6F * most, most), value);
    };
    const Standing& stand = stands[i];
    seen.frames[i].trunk = {
        from(stand.head, addressing.x, seen.stance.headPitch),
        from(stand.chest, addressing.y, seen.stance.chestPitch),
        from(stand.pelvis, addressing.y, pelvisPitch),
        {bounded(stand.hips.x / leg, 0.15F), bounded((stand.hips.z - ahead) / leg, 0.12F)},
        bounded(knees[i] / RecordedTrunk::kKneeBend, 3),
        seen.visible.legs ? 1.0F : 0.0F,
        seen.visible.arms ? 1.0F : 0.0F};
  }
}

/// Whether it changes by more than a file's rounding does.
bool varies(const std::vector<float>& angles) {
  const auto [least, most] = std::ranges::minmax(angles);
  return most - least > 0.2F * kDegree;
}

float hangingDistance(Vec3 wrist) { return std::max(wrist.y + 0.93F, 0.0F) * 1.6F; }

}  // namespace

void Observation::Frame::showFace(const FacePose& face) {
  const auto both = [&](FaceShape left) { return (face.shapes[left] + face.shapes[left + 1]) / 2; };
  smile = both(kMouthSmileLeft) - both(kMouthFrownLeft);
  brows = (face.shapes[kBrowInnerUp] + both(kBrowOuterUpLeft)) / 2;
}

Observation Observation::part(std::size_t first, std::size_t end) const {
  const std::span own = std::span(frames).subspan(first, end - first);
  Observation part{{own.begin(), own.end()}, visible, stance};
  const float origin = static_cast<float>(first) / kRate;
  std::ranges::copy_if(prosody, std::back_inserter(part.prosody), [&](const Phrase& phrase) {
    return phrase.end > origin && phrase.start < origin + part.duration();
  });
  retime(part.prosody, [&](float time) { return time - origin; });
  return part;
}

std::vector<Observation> Observation::keeping(const std::vector<bool>& isKept) const {
  constexpr float kShortest = 2;  // Seconds.
  std::vector<Observation> parts;
  for (std::size_t first = 0, end = 0; first < frames.size(); first = end) {
    while (end < frames.size() && isKept[end] == isKept[first]) ++end;
    if (isKept[first] && static_cast<float>(end - first) >= kShortest * kRate)
      parts.push_back(part(first, end));
  }
  return parts;
}

void setAround(float from, float to, bool value, std::vector<bool>& flags) {
  const auto frameAt = [&](float time) {
    return flags.begin() + std::clamp<std::ptrdiff_t>(std::lround(time * kRate), 0, std::ssize(flags));
  };
  std::fill(frameAt(from), frameAt(to), value);
}

Observation observe(const Physique& standard, std::span<const HumanPose> poses, Visible visible) {
  const Body& body = standard.body;
  Observation seen;
  std::vector<Standing> stands;
  for (const HumanPose& pose : poses) {
    const BoneFrames at = boneFrames(body, pose);
    Observation::Frame& frame = seen.frames.emplace_back();
    frame.knees = kneeBendOf(at, kRight) - kneeBendOf(at, kLeft);
    frame.eyes = bearingOf(pose.rotation[kLeftEye] * kZ).x;
    const float overlap = handOverlapOf(standard, pose, at);
    for (const Side side : kSides) (frame.arms[side] = recordedArm(body, at, side)).handOverlap = overlap;
    stands.push_back(
        {at[kHead].rotation,
         at[kUpperChest].rotation,
         at[kHips].rotation,
         at[kHips].position,
         at[kNeck].position - at[kHips].position,
         {at[kLeftFoot].position, at[kRightFoot].position},
         std::max((at[kLeftUpperLeg].rotation * kY).y, (at[kRightUpperLeg].rotation * kY).y) < 0.6F});
  }
  const bool sits = 2 * std::ranges::count(stands, true, &Standing::sits) > std::ssize(stands);
  visible.legs = visible.legs && !sits && varies(seen.series([](const auto& frame) { return frame.knees; }));
  visible.spine = visible.spine && !sits;
  visible.fingers = visible.fingers && visible.arms;
  seen.visible = visible;
  setTrunks(stands, body.legLength(), seen);
  const std::vector<float> overlaps =
      smoothed(seen.series([](const auto& frame) { return frame.arms[0].handOverlap; }), 3);
  for (std::size_t i = 0; i < overlaps.size(); ++i) {
    for (RecordedArm& arm : seen.frames[i].arms)
      std::tie(arm.handOverlap, arm.hasFingers) = std::pair(overlaps[i], visible.fingers ? 1.0F : 0.0F);
  }
  return seen;
}

std::vector<Observation> talkingParts(const Observation& whole) {
  constexpr float kFastest = 9;  // Arm lengths a second.
  constexpr float kSilence = 1;  // Seconds.
  const std::size_t count = whole.frames.size();
  std::vector<bool> isKept(count, whole.prosody.empty());
  for (const Phrase& phrase : whole.prosody)
    setAround(phrase.start - kSilence, phrase.end + kSilence, true, isKept);
  for (std::size_t i = 0; i < count; ++i) {
    const float time = static_cast<float>(i) / kRate;
    const auto& arms = whole.frames[i].arms;
    const auto& before = whole.frames[i - std::min<std::size_t>(i, 1)].arms;
    if (std::min(arms[kLeft].wrist.x, arms[kRight].wrist.x) > 0.93F)
      setAround(time - 1, time + 1, false, isKept);
    for (const Side side : kSides) {
      const float turn = std::max(std::abs(arms[side].twist - before[side].twist),
                                  std::abs(arms[side].swivel - before[side].swivel));
      if (glm::distance(arms[side].wrist, before[side].wrist) * kRate > kFastest || turn > 1.2F)
        setAround(time - 0.15F, time + 0.15F, false, isKept);
    }
  }
  return whole.keeping(isKept);
}

float durationOf(std::span<const Observation> parts) {
  return std::accumulate(parts.begin(), parts.end(), 0.0F,
                         [](float sum, const Observation& part) { return sum + part.duration(); });
}

std::vector<Observation> thinned(std::vector<Observation> parts, float seconds) {
  const float share = seconds / durationOf(parts);
  if (share >= 1) return parts;
  constexpr auto kExcerpt = static_cast<std::size_t>(15 * kRate);
  std::vector<Observation> kept;
  float owed = 0;  // Frames.
  for (const Observation& part : parts) {
    const std::size_t pieces = (part.frames.size() + kExcerpt - 1) / kExcerpt;
    for (std::size_t i = 0; i < pieces; ++i) {
      const std::size_t first = part.frames.size() * i / pieces;
      const std::size_t end = part.frames.size() * (i + 1) / pieces;
      const auto length = static_cast<float>(end - first);
      owed += share * length;
      if (owed < length + 1) continue;
      owed -= length;
      kept.push_back(part.part(first, end));
    }
  }
  return kept;
}

const Rest& likeliestRest(std::span<const Observation> parts, std::span<const Rest> rests) {
  const auto timeAt = [&](const Rest& rest) {
    // Another posture must be seen for some time, and not only the usual one never.
    float frames = &rest == &rests.front() ? 0.08F * durationOf(parts) * kRate : 0;
    for (const Observation& part : parts) {
      for (const Observation::Frame& frame : part.frames) {
        for (const Side side : kSides) {
          const Vec3 wrist = frame.arms[side].wrist;
          frames += rest.wrists[side] ? easeBetween(0.11F, 0.03F, glm::distance(wrist, *rest.wrists[side]))
                                      : easeBetween(0.16F, 0.04F, hangingDistance(wrist));
        }
      }
    }
    return frames;
  };
  return *std::ranges::max_element(rests, {}, timeAt);
}

void markRaised(const Rest& rest, Observation& part) {
  for (const Side side : kSides) {
    const std::vector<float> raised = smoothed(part.series([&](const Observation::Frame& frame) {
      const Vec3 wrist = frame.arms[side].wrist;
      const float away = rest.wrists[side] ? glm::distance(wrist, *rest.wrists[side]) : 9;
      return std::min(easeBetween(0.04F, 0.5F, hangingDistance(wrist)), easeBetween(0.04F, 0.28F, away));
    }),
                                               0.12F * kRate);
    for (std::size_t i = 0; i < raised.size(); ++i) part.frames[i].arms[side].raised = raised[i];
  }
}

}  // namespace gestura::impl::inline speaker
