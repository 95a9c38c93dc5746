#pragma once

#include <map>

#include "stage/playbill.hpp"

namespace gestura::impl {

/// Answers one block's references into others, as an EarlierTime. Nothing may change while it lives.
class EarlierTimes {
 public:
  EarlierTimes(const Playbill& playbill, const Records& records, int asker)
      : playbill_(playbill), records_(records), asker_(asker) {}

  std::optional<Seconds> timeOf(const TimeRef& ref);

 private:
  /// What has been looked up in one act.
  struct Known {
    const Act* act;
    std::map<std::string_view, const Record*> behaviors;
    FixedTimes points;
  };

  /// The acts of that id that have a start, latest first.
  Known* actNamed(const std::string& id, std::size_t which);

  struct Search {
    std::size_t unseen;  ///< How many of the playbill's first acts.
    std::vector<Known> found;
  };

  const Playbill& playbill_;
  const Records& records_;
  int asker_;
  std::map<std::string, Search> searches_;
};

}  // namespace gestura::impl
