#pragma once

#include "stage/part.hpp"

namespace gestura::impl {

/// A problem, and whose it is.
struct Notice {
  std::string block;
  std::string file;
  Problem problem;
};

Notice noticeOf(const Record& record, Trouble trouble, std::string message, bool fatal = false);

/// A block, and where it goes in time.
struct Booking {
  Counted<Billing> billing;
  std::span<const int> ids;  ///< The cue id of each behaviour.
  Seconds now;
  bool waited;  ///< Its start is where other blocks end or subside.
  EarlierTime earlier;
};

/// A block with its motions chosen and its times solved, before the planner has seen it.
struct Schedule {
  Seconds from = kNever;  ///< It changes nothing before this.
  std::vector<Record> records;
  Offers offers;
  std::vector<Notice> notices;
};

/// Puts all but the gestures into `layers`. A behaviour that is among the `planned` stays as it is if it has
/// begun or its times are the same; speech alone always takes its new words.
Schedule scheduleBlock(const Booking& booking, const Setting& setting, const Records& planned,
                       Casting& casting, Layers& layers);

}  // namespace gestura::impl
