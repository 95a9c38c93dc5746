#pragma once

#include "capture/input/device.hpp"

namespace gestura::impl::inline formats {

/// A built-in profile or one of its subsets, by name, or else the profile at that path. Throws Error.
Device readDevice(const std::string& nameOrPath);

/// `file` is for messages. Throws Error.
Device parseDevice(std::string_view json, const std::string& file);

/// Without their subsets.
const std::vector<Device>& builtinDevices();

/// With their subsets.
std::vector<std::string> builtinDeviceNames();

}  // namespace gestura::impl::inline formats
