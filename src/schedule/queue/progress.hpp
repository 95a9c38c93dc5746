#pragma once

#include "schedule/queue/block_list.hpp"

namespace gestura::impl::inline schedule {

Feedback predictionOf(const QueuedBlock& entry, const Records& records, BlockStatus status);

/// Appends, in order, every start, end and sync point up to `time` that has not been reported yet.
/// Returns when the next of a block that has begun falls due.
Seconds reportProgress(BlockList& blocks, const Records& records, Seconds time,
                       std::vector<Feedback>& feedback);

}  // namespace gestura::impl::inline schedule
