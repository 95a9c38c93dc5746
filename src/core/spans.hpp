#pragma once

#include "core/math.hpp"
#include "core/series.hpp"

namespace gestura::impl::inline core {

/// Items that last from `start()` until `over()`, in order of their starts. Finding those under way takes
/// no longer for the many that are over, even beneath one that outlasts them all.
template <typename Item>
class Spans {
 public:
  std::size_t size() const { return slots_.size(); }
  bool empty() const { return slots_.empty(); }
  const Item& operator[](std::size_t index) const { return slots_[index].item; }

  std::size_t countBefore(Seconds time) const {
    return slots_.partitionPoint([&](const Slot& slot) { return slot.item.start() < time; });
  }

  /// Calls `visit(index)`, backwards, for each of the first `count` that is over later than `time`.
  template <typename Visit>
  void forEachOutlasting(Seconds time, std::size_t count, Visit visit) const {
    while (count > 0) {
      const Slot& slot = slots_[count - 1];
      const bool outlasts = slot.item.over() > time;
      if (outlasts) visit(count - 1);
      count -= outlasts ? 1 : std::min<std::size_t>(slot.toLonger, count);
    }
  }

  /// Calls `visit(item)` for those under way, in order. `begun` is countBefore(time). Allocates nothing.
  template <typename Visit>
  void forEachAt(Seconds time, std::size_t begun, Visit& visit) const {
    constexpr std::size_t kUsual = 8;
    std::size_t latest[kUsual];
    std::size_t found = 0;
    std::size_t first = 0;
    forEachOutlasting(time, begun, [&](std::size_t index) {
      if (found < kUsual) latest[found++] = index;
      first = index;
    });
    // Beneath those that were noted, which is rare, every item is looked at.
    for (; found > 0; ++first) {
      if (first == latest[found - 1] || found < kUsual) first = latest[--found];
      if (const Item& item = (*this)[first]; item.over() > time) visit(item);
    }
  }

  /// When the last is over, or 0.
  Seconds end() const {
    Seconds last = 0;
    for (std::size_t count = size(); count > 0;
         count -= std::min<std::size_t>(slots_[count - 1].toLonger, count))
      last = std::max(last, (*this)[count - 1].over());
    return last;
  }

  /// They go after others of the same start, and keep their own order among equals.
  void add(std::vector<Item> items) {
    slots_.reserve(items.size());
    std::vector<Item> later;
    for (Item& item : sortedByStart(items)) {
      while (!empty() && slots_.back().item.start() > item.start()) later.push_back(slots_.pop().item);
      for (; !later.empty() && later.back().start() <= item.start(); later.pop_back()) push(later.back());
      push(item);
    }
    for (; !later.empty(); later.pop_back()) push(later.back());
  }

  /// Calls `keep(item)` for all from `index` on. It may change anything but the start, or return false.
  template <typename Keep>
  void reviseFrom(std::size_t index, Keep keep) {
    for (Slot& slot : slots_.takeFrom(index)) {
      if (keep(slot.item)) push(slot.item);
    }
  }

  /// Forgets those that were over before `time`.
  void expire(Seconds time) {
    std::size_t leading = 0;
    while (leading < size() && (*this)[leading].over() < time) ++leading;
    slots_.dropFront(leading);
    for (std::size_t index = 0; index < size() && (*this)[index].start() < time; ++index) {
      if ((*this)[index].over() < time)
        return reviseFrom(index, [&](const Item& item) { return item.over() >= time; });
    }
  }

 private:
  struct Slot {
    Item item;
    std::uint32_t toLonger;  ///< How far back the nearest is that is over later, or beyond the front.
  };

  /// By insertion, since they come all but in order.
  static std::vector<Item>& sortedByStart(std::vector<Item>& items) {
    for (auto item = items.begin(); item != items.end(); ++item)
      std::rotate(std::ranges::upper_bound(items.begin(), item, item->start(), {}, &Item::start), item,
                  item + 1);
    return items;
  }

  void push(Item& item) {
    std::uint32_t back = 1;
    while (back <= size() && (*this)[size() - back].over() <= item.over())
      back += slots_[size() - back].toLonger;
    slots_.push({std::move(item), back});
  }

  Series<Slot> slots_;
};

}  // namespace gestura::impl::inline core
