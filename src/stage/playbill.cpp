#include "stage/playbill.hpp"

#include <utility>

namespace gestura::impl {

std::size_t Playbill::placeOf(int serial) const {
  return acts_.partitionPoint([&](const Counted<Act>& act) { return act->serial < serial; });
}

const Act* Playbill::find(int serial) const {
  const std::size_t place = placeOf(serial);
  return place < size() && acts_[place]->serial == serial ? acts_[place].get() : nullptr;
}

Act& Playbill::add(Act act) {
  acts_.push(Counted(std::move(act)));
  return acts_.edit(size() - 1).edit();
}

void Playbill::startAt(Act& act, Seconds start, Seconds now) {
  act.start = start;
  if (start <= now) return begin(act);
  queued_.insert(queued_.partitionPoint([&](const Queued& other) { return other.start <= start; }),
                 {start, act.serial});
}

void Playbill::begin(Act& act) {
  if (std::exchange(act.retired, false)) --retiredCount_;
  const auto place = std::ranges::lower_bound(begun_, act.serial);
  if (place == begun_.end() || *place != act.serial) begun_.insert(place, act.serial);
}

const Act& Playbill::beginNext() {
  Act& act = edit(queued_[0].serial);
  queued_.dropFront(1);
  begin(act);
  return act;
}

std::vector<int> Playbill::takeQueued() {
  std::vector<int> serials;
  serials.reserve(queued_.size());
  for (const Queued& queued : queued_.takeFrom(0)) serials.push_back(queued.serial);
  return serials;
}

}  // namespace gestura::impl
