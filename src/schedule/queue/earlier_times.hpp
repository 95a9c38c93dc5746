#pragma once

#include <map>

#include "schedule/queue/block_list.hpp"

namespace gestura::impl::inline schedule {

/// Answers one block's references into others, as an EarlierTime. Nothing may change while it lives.
class EarlierTimes {
 public:
  EarlierTimes(const BlockList& blocks, const Records& records, int asker)
      : blocks_(blocks), records_(records), asker_(asker) {}

  std::optional<Seconds> timeOf(const TimeRef& ref);

 private:
  /// What has been looked up in one block.
  struct Known {
    const QueuedBlock* entry;
    std::map<std::string_view, const Record*> behaviors;
    FixedTimes points;
  };

  /// The blocks of that id that have a start, latest first.
  Known* actNamed(const std::string& id, std::size_t which);

  struct Search {
    std::size_t unseen;  ///< How many of the blocks's first blocks.
    std::vector<Known> found;
  };

  const BlockList& blocks_;
  const Records& records_;
  int asker_;
  std::map<std::string, Search> searches_;
};

}  // namespace gestura::impl::inline schedule
