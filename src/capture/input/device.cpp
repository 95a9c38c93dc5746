#include "capture/input/device.hpp"

namespace gestura::impl::inline capture {
namespace {

/// Letters, in lower case, and digits. 0 for what does not count in a name.
char nameCharacter(char c) {
  if (c >= 'A' && c <= 'Z') return static_cast<char>(c - 'A' + 'a');
  return static_cast<unsigned char>(c) >= 128 || (c >= '0' && c <= '9') || (c >= 'a' && c <= 'z') ? c : '\0';
}

/// `bare` has only what counts.
bool spells(std::string_view name, std::string_view bare) {
  for (const char c : name) {
    if (nameCharacter(c) == '\0') continue;
    if (!bare.starts_with(nameCharacter(c))) return false;
    bare.remove_prefix(1);
  }
  return bare.empty();
}

std::string bareName(std::string_view name) {
  std::string bare(name);
  std::ranges::transform(bare, bare.begin(), nameCharacter);
  std::erase(bare, '\0');
  return bare;
}

}  // namespace

std::string pointName(Point point) {
  constexpr std::array<std::string_view, kFirstRightPoint> kNames{
      "pelvis",  "spine", "neckBase", "head",   "nose", "Ear",  "Shoulder", "Elbow", "Wrist", "Hand",
      "HandTip", "Thumb", "Index",    "Little", "Hip",  "Knee", "Ankle",    "Heel",  "Toes"};
  if (point < kEarPoint) return std::string(kNames[point]);
  if (point < kFirstRightPoint) return "left" + std::string(kNames[point]);
  return "right" + std::string(kNames[point - kFirstRightPoint + kEarPoint]);
}

std::string handPointName(int point) {
  constexpr std::array kFingers{"thumb", "index", "middle", "ring", "little"};
  constexpr std::array kOfThumb{"Metacarpal", "Proximal", "Distal", "Tip"};
  constexpr std::array kOfFinger{"Proximal", "Intermediate", "Distal", "Tip"};
  if (point == kHandWrist) return "wrist";
  const int finger = (point - 1) / 4;
  return std::string(kFingers[finger]) + (finger == 0 ? kOfThumb : kOfFinger)[(point - 1) % 4];
}

std::string facePointName(FacePoint point) {
  constexpr std::array<std::string_view, kFirstRightFacePoint> kNames{
      "forehead", "noseBase", "upperLip", "lowerLip", "MouthCorner", "Temple",   "EyeOuter",
      "EyeInner", "UpperLid", "LowerLid", "Iris",     "BrowInner",   "BrowOuter"};
  if (point < kMouthCornerPoint) return std::string(kNames[point]);
  if (point < kFirstRightFacePoint) return "left" + std::string(kNames[point]);
  return "right" + std::string(kNames[otherSideOf(point)]);
}

int DeviceFace::weightNamed(std::string_view wanted) const {
  const std::string bare = bareName(wanted);
  const auto found =
      std::ranges::find_if(weights, [&](const Weight& weight) { return spells(weight.name, bare); });
  return found == weights.end() ? -1 : static_cast<int>(found - weights.begin());
}

int Device::jointNamed(std::string_view wanted) const {
  const std::string bare = bareName(wanted);
  const auto matches = [&](const std::string& other) { return spells(other, bare); };
  const auto found = std::ranges::find_if(joints, [&](const DeviceJoint& joint) {
    return matches(joint.name) || std::ranges::any_of(joint.aliases, matches);
  });
  return found == joints.end() ? -1 : static_cast<int>(found - joints.begin());
}

int Device::jointWith(Point role) const {
  auto found = std::ranges::find(joints, std::optional(role), &DeviceJoint::role);
  if (found == joints.end())
    found = std::ranges::find(joints, std::optional(role), &DeviceJoint::standsInFor);
  return found == joints.end() ? -1 : static_cast<int>(found - joints.begin());
}

Device subsetOf(const Device& device, const JointSubset& subset) {
  Device part = device;
  part.name = subset.name;
  part.subsets.clear();
  part.joints.clear();
  std::vector<int> places(device.joints.size(), -1);
  for (int place = 0; place < std::ssize(subset.joints); ++place) places[subset.joints[place]] = place;
  for (const int index : subset.joints) {
    DeviceJoint& joint = part.joints.emplace_back(device.joints[index]);
    while (joint.parent >= 0 && places[joint.parent] < 0) joint.parent = device.joints[joint.parent].parent;
    if (joint.parent >= 0) joint.parent = places[joint.parent];
  }
  return part;
}

}  // namespace gestura::impl::inline capture
