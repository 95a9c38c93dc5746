#pragma once

#include "schedule/behaviors/part.hpp"
#include "schedule/diagnostics.hpp"

namespace gestura::impl::inline schedule {

Notice noticeOf(const Record& record, Trouble trouble, std::string message, bool fatal = false);

/// A block, and where it goes in time.
struct BlockRequest {
  Counted<PlannedBlock> source;
  std::span<const int> ids;  ///< The cue id of each behaviour.
  Seconds now;
  bool waited;  ///< Its start is where other blocks end or subside.
  EarlierTime earlier;
};

/// A block with its motions chosen and its times solved, before the planner has seen it.
struct BlockDraft {
  Seconds from = kNever;  ///< It changes nothing before this.
  std::vector<Record> records;
  Requests gestures;
  std::vector<Notice> notices;
};

/// Puts all but the gestures into `tracks`. A behaviour that is among the `planned` stays as it is if it has
/// begun or its times are the same; speech alone always takes its new words.
BlockDraft scheduleBlock(const BlockRequest& request, const Context& context, const Records& planned,
                         Picker& picker, StylingCache& stylings, Tracks& tracks);

}  // namespace gestura::impl::inline schedule
