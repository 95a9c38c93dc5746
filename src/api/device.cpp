#include "gestura/device.hpp"

#include <fmt/core.h>

#include "api/access.hpp"
#include "formats/device/read_device.hpp"

namespace gestura {
namespace {

const impl::DeviceJoint& jointOf(const impl::Device& device, int joint) {
  if (joint < 0 || joint >= std::ssize(device.joints))
    throw Error(fmt::format("{} has no joint {}: it has {}", device.name, joint, device.joints.size()));
  return device.joints[joint];
}

}  // namespace

Device Device::load(const std::string& nameOrPath) {
  return impl::Access::loaded(
      [&] { return Device(std::make_shared<const impl::Device>(impl::readDevice(nameOrPath))); });
}

Device Device::parse(std::string_view json) {
  return Device(std::make_shared<const impl::Device>(impl::parseDevice(json, "device profile")));
}

std::vector<std::string> Device::builtinNames() { return impl::builtinDeviceNames(); }

std::string Device::name() const { return state_->name; }
int Device::jointCount() const { return static_cast<int>(state_->joints.size()); }
std::string Device::jointName(int joint) const { return jointOf(*state_, joint).name; }
int Device::jointParent(int joint) const { return jointOf(*state_, joint).parent; }

std::vector<std::string> Device::handJointNames() const { return state_->hand.joints; }

std::vector<std::string> Device::faceWeightNames() const {
  std::vector<std::string> names;
  names.reserve(state_->face.weights.size());
  for (const auto& weight : state_->face.weights) names.push_back(weight.name);
  return names;
}

int Device::faceWeightNamed(std::string_view name) const { return state_->face.weightNamed(name); }

std::vector<std::string> Device::facePointNames() const {
  std::vector<std::string> names;
  names.reserve(state_->face.points.size());
  for (const auto& point : state_->face.points) names.push_back(facePointName(point.role));
  return names;
}

std::array<float, 3> Device::upright(const std::array<float, 3>& position) const {
  const impl::Vec3 turned = state_->toEngine * impl::Vec3(position[0], position[1], position[2]);
  return {turned.x, turned.y, turned.z};
}

}  // namespace gestura
