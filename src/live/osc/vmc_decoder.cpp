#include "live/osc/vmc_decoder.hpp"

#include "live/osc/names.hpp"
#include "live/osc/vmc_face.hpp"

namespace gestura::live::osc {
namespace {

constexpr float kFarthestRoot = 500;
constexpr float kLongestBone = 200;  ///< Some avatars are in centimetres.
constexpr std::size_t kFaceSlot = kUnityBoneCount;

/// From the arguments after the name.
std::optional<Placing> placingIn(const Message& message, float farthest) {
  std::array<float, 3> position{};
  std::array<float, 4> rotation{};
  if (!message.text(0) || !message.numbers(1, position, farthest) || !message.numbers(4, rotation, 2) ||
      glm::length(rotationOf(rotation)) < 0.5F) {
    return std::nullopt;
  }
  return acrossX({vectorOf(position), glm::normalize(rotationOf(rotation))});
}

}  // namespace

std::string_view VmcDecoder::read(const Message& message) {
  const std::string_view address = message.address;
  if (address == "/VMC/Ext/Bone/Pos") return readBone(message);
  if (address == "/VMC/Ext/Root/Pos") return readRoot(message);
  if (address == "/VMC/Ext/Blend/Val") return readWeight(message);
  if (address == "/VMC/Ext/Blend/Apply") applyWeights();
  if (address == "/VMC/Ext/T") stamp_ = message.number(0);
  if (address == "/VMC/Ext/OK" && message.number(0) == 0) unload();
  if (address.starts_with("/joint") || address.starts_with("/osceleton2/"))
    return "OSCeleton messages: to read those, listen for osceleton";
  return {};
}

std::string_view VmcDecoder::readRoot(const Message& message) {
  const std::optional<Placing> root = placingIn(message, kFarthestRoot);
  std::array<float, 3> scale{1, 1, 1};
  std::array<float, 3> offset{};
  const bool hasScale = message.arguments.size() >= 14;
  if (!root || (hasScale && !(message.numbers(8, scale, 100) && std::ranges::min(scale) >= 0.01F &&
                              message.numbers(11, offset, kFarthestRoot)))) {
    return kBadValues;
  }
  // A second root belongs to the next frame.
  if (hasFreshRoot_) endFrame();
  hasFreshRoot_ = true;
  avatar_.root = *root;
  avatar_.scale = vectorOf(scale);
  avatar_.offset = acrossX({vectorOf(offset)}).position;
  return {};
}

std::string_view VmcDecoder::readBone(const Message& message) {
  const std::optional<Placing> placing = placingIn(message, kLongestBone);
  if (!placing) return kBadValues;
  const auto found = std::ranges::find_if(
      unityBones(), [&](const UnityBoneFacts& facts) { return sameName(*message.text(0), facts.name); });
  if (found == unityBones().end()) return {};
  const auto bone = static_cast<std::size_t>(found - unityBones().begin());
  enter(bone, stamp_);  // Even a bone that is too late for its frame is the newest.
  std::optional<Placing>& kept = avatar_.bones[bone];
  if (bone == kLowerArm && kept && glm::distance(kept->position, placing->position) > 0.002F)
    isAnotherAvatar_ = true;
  kept = placing;
  fresh_.set(bone);
  return {};
}

std::string_view VmcDecoder::readWeight(const Message& message) {
  const std::optional<std::string_view> name = message.text(0);
  std::array<float, 1> weight{};
  if (!name || !message.numbers(1, weight, 100)) return kBadValues;
  const int place = device_.faceWeightNamed(asVrm1Preset(*name));
  if (place < 0) return {};
  if (pending_.empty()) pending_.resize(device_.faceWeightNames().size());
  pending_[place] = weight[0];
  return {};
}

void VmcDecoder::applyWeights() {
  if (pending_.empty()) return;
  enter(kFaceSlot, stamp_);
  avatar_.weights = pending_;
}

void VmcDecoder::unload() {
  endFrame();
  if (avatar_.weights.empty() &&
      std::ranges::none_of(avatar_.bones, [](const auto& bone) { return bone.has_value(); }))
    return;
  forget(0, kFaceSlot + 1);
  pending_.clear();
  avatar_ = {};
  reportNobody();
}

void VmcDecoder::takeBodies(std::vector<JointsState>& bodies) {
  for (std::size_t bone = 0; bone < kUnityBoneCount && isAnotherAvatar_; ++bone) {
    if (!fresh_[bone] && unityBones()[bone].isOptional) avatar_.bones[bone].reset();
  }
  fresh_.reset();
  hasFreshRoot_ = isAnotherAvatar_ = false;
  bodies.push_back(bodyOf(avatar_));
}

}  // namespace gestura::live::osc
