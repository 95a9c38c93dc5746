#pragma once

#include <array>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "gestura/detail.hpp"
#include "gestura/error.hpp"

namespace gestura {

/// A kind of body tracker: its joints, their order and hierarchy, and its axes. It is constant, and copies
/// share it.
class Device {
 public:
  /// One of builtinNames(), or the UTF-8 path of a profile. Throws Error.
  static Device load(const std::string& nameOrPath);

  /// From the text of a profile. Throws Error.
  static Device parse(std::string_view json);

  static std::vector<std::string> builtinNames();

  std::string name() const;
  int jointCount() const;
  std::string jointName(int joint) const;

  /// -1 for a root.
  int jointParent(int joint) const;

  /// Of either hand. None if the device has no hands.
  std::vector<std::string> handJointNames() const;
  /// ARKit's 52, unless the profile names others.
  std::vector<std::string> faceWeightNames() const;
  /// The place of a weight among those, ignoring case and punctuation. -1 if it has none of that name.
  int faceWeightNamed(std::string_view name) const;
  std::vector<std::string> facePointNames() const;

  /// Turns one of the device's positions so that Y is up, and a person who faces a level sensor faces +Z.
  std::array<float, 3> upright(const std::array<float, 3>& position) const;

 private:
  friend struct impl::Access;
  explicit Device(std::shared_ptr<const impl::Device> device) : state_(std::move(device)) {}

  std::shared_ptr<const impl::Device> state_;
  std::shared_ptr<const impl::SourceFiles> sources_;
};

}  // namespace gestura
