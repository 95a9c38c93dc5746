#pragma once

#include <filesystem>

#include "schedule/lock.hpp"

namespace gestura::impl::inline formats {

/// Reads a plan that planJson wrote. Throws Error.
Lock readLock(const std::filesystem::path& plan);

}  // namespace gestura::impl::inline formats
