#pragma once

#include "schedule/queue/block_list.hpp"

namespace gestura::impl::inline schedule {

/// When a block that is otherwise free to begin at `start` may, so that it speaks over no other block.
Seconds speakingTurn(const QueuedBlock& entry, Seconds start, const BlockList& blocks,
                     const Records& records);

}  // namespace gestura::impl::inline schedule
