#pragma once

#include <span>

#include "capture/input/frame.hpp"

namespace gestura::impl::inline formats {

/// The first line of a take, with its end.
std::string takeHeader(const Device& device);

/// The line for the bodies of one moment, of which there is at least one.
std::string takeLine(std::span<const BodyFrame> bodies);

/// The runs of frames that share a time.
std::vector<std::span<const BodyFrame>> momentsOf(const Recording& recording);

std::string takeText(const Recording& recording);

}  // namespace gestura::impl::inline formats
