#pragma once

#include <span>

#include "capture/solve_recording.hpp"

namespace gestura::impl::inline formats {

/// `chosen` is one of `bodies`.
std::string captureJson(const Recording& recording, std::span<const SolvedBody> bodies,
                        const SolvedBody& chosen);

}  // namespace gestura::impl::inline formats
