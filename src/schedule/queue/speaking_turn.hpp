#pragma once

#include "schedule/queue/block_list.hpp"

namespace gestura::impl::inline schedule {

/// When a block that is otherwise free to begin at `start` may, so that it speaks over no other block, and
/// not before `mouthFree`.
Seconds speakingTurn(const QueuedBlock& entry, Seconds start, Seconds mouthFree, const BlockList& blocks,
                     const Records& records);

}  // namespace gestura::impl::inline schedule
