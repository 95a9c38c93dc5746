#pragma once

#include "stage/act.hpp"

namespace gestura::impl {

Feedback predictionOf(const Act& act, const Outcomes& outcomes, BlockStatus status);

/// Appends, in order, every start, end and sync point up to `time` that has not been reported yet.
/// Returns when the next falls due.
Seconds reportProgress(std::span<Act> acts, const Outcomes& outcomes, Seconds time,
                       std::vector<Feedback>& feedback);

}  // namespace gestura::impl
