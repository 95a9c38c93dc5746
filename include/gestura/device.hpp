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

  /// Turns one of the device's positions so that Y is up, and a person who faces a level sensor faces +Z.
  std::array<float, 3> upright(const std::array<float, 3>& position) const;

 private:
  friend struct impl::Access;
  explicit Device(std::shared_ptr<const impl::Device> device) : state_(std::move(device)) {}

  std::shared_ptr<const impl::Device> state_;
  std::shared_ptr<const impl::SourceFiles> sources_;
};

}  // namespace gestura
