#pragma once

#include "stage/playbill.hpp"

namespace gestura::impl {

Feedback predictionOf(const Act& act, const Records& records, BlockStatus status);

/// Appends, in order, every start, end and sync point up to `time` that has not been reported yet.
/// Returns when the next of an act that has begun falls due.
Seconds reportProgress(Playbill& playbill, const Records& records, Seconds time,
                       std::vector<Feedback>& feedback);

}  // namespace gestura::impl
