#include "capture/device.hpp"

#include "core/text.hpp"

namespace gestura::impl {
namespace {

std::string bareName(std::string_view name) {
  std::string bare = lowered(name);
  std::erase_if(bare,
                [](unsigned char c) { return c < 128 && (c < '0' || c > '9') && (c < 'a' || c > 'z'); });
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

int Device::jointNamed(std::string_view wanted) const {
  const std::string bare = bareName(wanted);
  const auto matches = [&](const std::string& other) { return bareName(other) == bare; };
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
  for (const int index : subset.joints) {
    DeviceJoint& joint = part.joints.emplace_back(device.joints[index]);
    while (joint.parent >= 0 && std::ranges::count(subset.joints, joint.parent) == 0)
      joint.parent = device.joints[joint.parent].parent;
    if (joint.parent >= 0)
      joint.parent = static_cast<int>(std::ranges::find(subset.joints, joint.parent) - subset.joints.begin());
  }
  return part;
}

}  // namespace gestura::impl
