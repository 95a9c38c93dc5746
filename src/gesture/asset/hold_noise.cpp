#include "gesture/asset/hold_noise.hpp"

#include <fmt/core.h>

#include "body/mapping/joint_name.hpp"
#include "core/noise.hpp"
#include "core/text.hpp"

namespace gestura::impl::inline gesture {
namespace {

std::vector<std::pair<std::string, Bone>> standardNames() {
  std::vector<std::pair<std::string, Bone>> names{
      {"base", kHips},   {"spine1", kSpine}, {"spine2", kChest},  {"spine3", kUpperChest},
      {"spine4", kNeck}, {"spine5", kNeck},  {"skullbase", kHead}};
  for (const Side side : kSides) {
    for (const auto& [name, bone] : {std::pair("sternoclavicular", kLeftShoulder),
                                     {"acromioclavicular", kLeftShoulder},
                                     {"shoulder", kLeftUpperArm},
                                     {"elbow", kLeftLowerArm},
                                     {"forearm", kLeftHand},
                                     {"wrist", kLeftHand}}) {
      names.emplace_back(std::string(side == kLeft ? "l_" : "r_") + name, onSide(side, bone));
    }
  }
  for (const Bone bone : kBones) names.emplace_back(boneName(bone), bone);
  return names;
}

std::optional<Bone> boneLike(std::string_view text) {
  const JointName name = readJointName(text);
  for (const auto& [part, bone] : {std::pair(Part::Spine, kChest),
                                   {Part::Neck, kNeck},
                                   {Part::Head, kHead},
                                   {Part::Clavicle, kLeftShoulder},
                                   {Part::Shoulder, kLeftUpperArm},
                                   {Part::UpperArm, kLeftUpperArm},
                                   {Part::LowerArm, kLeftLowerArm},
                                   {Part::Hand, kLeftHand}}) {
    if (name.part == part && isSided(bone) == name.side.has_value())
      return onSide(name.side.value_or(kLeft), bone);
  }
  return std::nullopt;
}

/// Zero outside the hold.
float strength(const NoisyHold& hold, Seconds time) {
  constexpr Seconds kFade = 0.4;
  if (time <= hold.start || time >= hold.end) return 0;
  return 2 * hold.noise.scale * ease(static_cast<float>((time - hold.start) / kFade)) *
         ease(static_cast<float>((hold.end - time) / kFade));
}

Vec3 drift(const NoisyHold& hold, Bone bone, Seconds time) {
  // A negative frequency means one cell for the whole hold.
  const double cellsPerSecond =
      hold.noise.frequency < 0 ? 1 / (hold.end - hold.start) : 30.0 * hold.noise.frequency;
  return perlin3(hold.stream * kBoneCount + bone, (time - hold.start) * cellsPerSecond);
}

}  // namespace

std::bitset<kBoneCount> noiseJointsNamed(std::span<const std::string> names, const Location& where,
                                         const WarningHandler& warnings) {
  const auto known = standardNames();
  const auto find = [&](std::string_view name) {
    const auto entry =
        std::ranges::find_if(known, [&](const auto& pair) { return sameIgnoringCase(pair.first, name); });
    return entry != known.end() ? entry->second : boneLike(name);
  };
  std::bitset<kBoneCount> joints;
  std::vector<std::string> guesses;
  for (const std::string& name : names) {
    std::optional<Bone> bone = find(name);
    if (!bone) {
      std::vector<std::string> spellings;
      spellings.reserve(known.size());
      for (const auto& entry : known) spellings.push_back(entry.first);
      const std::string nearest = nearestNames(name, spellings, 1).front();
      guesses.push_back(fmt::format("\"{}\" (using {})", name, nearest));
      bone = find(nearest);
    }
    joints.set(*bone);
  }
  if (!guesses.empty()) warn(warnings, where, "unknown noise joint " + joined(guesses));
  return joints;
}

void NoisyHold::addTo(ArmPose& arm, Side side, Seconds time) const {
  const float amount = strength(*this, time);
  if (amount == 0) return;
  const auto turn = [&](Bone left, bool byDefault) {
    const Bone bone = onSide(side, left);
    return (noise.joints.none() ? byDefault : noise.joints[bone]) ? drift(*this, bone, time) * amount
                                                                  : Vec3(0);
  };
  arm.clavicle += turn(kLeftShoulder, false) / 2.0F;
  const Vec3 shoulder = turn(kLeftUpperArm, true);
  arm.wrist = fromRotationVector(shoulder / 2.0F) * arm.wrist;
  arm.swivel += shoulder.x;
  const Vec3 elbow = turn(kLeftLowerArm, true);
  arm.wrist *= 1 - elbow.y * elbow.y / (4 * amount);  // Only inwards, so that a straight arm never locks.
  const Vec3 wrist = turn(kLeftHand, false);
  arm.twist += elbow.x + wrist.x;
  arm.deviation += wrist.y;
  arm.extension += wrist.z;
}

void NoisyHold::addTo(TorsoOffset& torso, Seconds time, float weight) const {
  if ((noise.joints << (kBoneCount - 1 - kHead)).none()) return;
  const float amount = weight * strength(*this, time);
  for (int bone = kHips; bone <= kHead && amount != 0; ++bone) {
    if (noise.joints[bone]) torso.turns[bone] += drift(*this, static_cast<Bone>(bone), time) * amount;
  }
}

std::bitset<kBoneCount> mirrored(const std::bitset<kBoneCount>& joints) {
  std::bitset<kBoneCount> result;
  for (const Bone bone : kBones) result[mirrored(bone)] = joints[bone];
  return result;
}

}  // namespace gestura::impl::inline gesture
