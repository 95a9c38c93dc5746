#include "schedule/queue/block_list.hpp"

#include <utility>

namespace gestura::impl::inline schedule {

std::size_t BlockList::placeOf(int serial) const {
  return entries_.partitionPoint([&](const Counted<QueuedBlock>& entry) { return entry->serial < serial; });
}

const QueuedBlock* BlockList::find(int serial) const {
  const std::size_t place = placeOf(serial);
  return place < size() && entries_[place]->serial == serial ? entries_[place].get() : nullptr;
}

QueuedBlock& BlockList::add(QueuedBlock entry) {
  entries_.push(Counted(std::move(entry)));
  return entries_.edit(size() - 1).edit();
}

void BlockList::startAt(QueuedBlock& entry, Seconds start, Seconds now) {
  entry.start = start;
  if (start <= now) return begin(entry);
  queued_.insert(queued_.partitionPoint([&](const Queued& other) { return other.start <= start; }),
                 {start, entry.serial});
}

void BlockList::begin(QueuedBlock& entry) {
  if (std::exchange(entry.retired, false)) --retiredCount_;
  const auto place = std::ranges::lower_bound(begun_, entry.serial);
  if (place == begun_.end() || *place != entry.serial) begun_.insert(place, entry.serial);
}

const QueuedBlock& BlockList::beginNext() {
  QueuedBlock& entry = edit(queued_[0].serial);
  queued_.dropFront(1);
  begin(entry);
  return entry;
}

std::vector<int> BlockList::takeQueued() {
  std::vector<int> serials;
  serials.reserve(queued_.size());
  for (const Queued& queued : queued_.takeFrom(0)) serials.push_back(queued.serial);
  return serials;
}

}  // namespace gestura::impl::inline schedule
