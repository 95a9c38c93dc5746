#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "core/counted.hpp"

namespace gestura::impl::inline core {

/// A sequence that is cheap to copy however long it is, and cheap to change near its back. A short one is a
/// plain vector. Copies of a long one share its older items.
template <typename Item>
class Series {
 public:
  std::size_t size() const { return olderCount_ + recent_.size(); }
  bool empty() const { return olderCount_ == 0 && recent_.empty(); }

  const Item& operator[](std::size_t index) const {
    if (index >= olderCount_) return recent_[index - olderCount_];
    return (*(*older_)[(index + dropped_) / kChunk])[(index + dropped_) % kChunk];
  }
  const Item& back() const { return (*this)[size() - 1]; }

  /// The reference lasts until the series is next copied or changes its size.
  Item& edit(std::size_t index) {
    if (index >= olderCount_) return recent_[index - olderCount_];
    return older_.edit()[(index + dropped_) / kChunk].edit()[(index + dropped_) % kChunk];
  }

  /// The first index whose item fails `isBefore`, which must hold for a leading run and no others.
  template <typename Test>
  std::size_t partitionPoint(Test isBefore) const {
    std::size_t low = 0;
    for (std::size_t high = size(); low < high;) {
      const std::size_t middle = (low + high) / 2;
      if (isBefore((*this)[middle])) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  /// Makes room for about `more` further items.
  void reserve(std::size_t more) { recent_.reserve(std::min(recent_.size() + more, 2 * kChunk)); }

  void push(Item item) {
    if (recent_.size() == 2 * kChunk) {
      if (!older_) older_ = Counted(Chunks());
      const auto kept = recent_.begin() + kChunk;
      older_.edit().emplace_back(
          Chunk(std::make_move_iterator(recent_.begin()), std::make_move_iterator(kept)));
      recent_.erase(recent_.begin(), kept);
      olderCount_ += kChunk;
    }
    recent_.push_back(std::move(item));
  }

  Item pop() {
    if (recent_.empty()) {
      const Chunk& last = *older_->back();
      recent_.assign(last.end() - std::min<std::ptrdiff_t>(olderCount_, kChunk), last.end());
      older_.edit().pop_back();
      olderCount_ -= static_cast<std::uint32_t>(recent_.size());
      if (olderCount_ == 0) forgetOlder();
    }
    Item item = std::move(recent_.back());
    recent_.pop_back();
    return item;
  }

  /// Removes the items from `index` on, and returns them in order.
  std::vector<Item> takeFrom(std::size_t index) {
    std::vector<Item> taken;
    taken.reserve(size() - index);
    while (size() > index) taken.push_back(pop());
    std::ranges::reverse(taken);
    return taken;
  }

  void insert(std::size_t index, Item item) {
    std::vector<Item> later = takeFrom(index);
    push(std::move(item));
    for (Item& other : later) push(std::move(other));
  }

  /// Moves whichever is fewer: the items before those that go, or those after.
  void erase(std::size_t index, std::size_t count = 1) {
    if (count == 0) return;
    if (index < size() - index - count) {
      for (std::size_t i = index; i-- > 0;) edit(i + count) = std::move(edit(i));
      return dropFront(count);
    }
    std::vector<Item> later = takeFrom(index);
    for (std::size_t i = count; i < later.size(); ++i) push(std::move(later[i]));
  }

  void dropFront(std::size_t count) {
    if (count >= olderCount_) {
      recent_.erase(recent_.begin(), recent_.begin() + static_cast<std::ptrdiff_t>(count - olderCount_));
      return forgetOlder();
    }
    olderCount_ -= static_cast<std::uint32_t>(count);
    dropped_ += static_cast<std::uint32_t>(count);
    if (dropped_ < kChunk) return;
    Chunks& chunks = older_.edit();
    chunks.erase(chunks.begin(), chunks.begin() + dropped_ / kChunk);
    dropped_ %= kChunk;
  }

 private:
  static constexpr std::size_t kChunk = 32;
  using Chunk = std::vector<Item>;
  using Chunks = std::vector<Counted<Chunk>>;

  void forgetOlder() {
    older_ = nullptr;
    olderCount_ = dropped_ = 0;
  }

  std::vector<Item> recent_;
  std::uint32_t olderCount_ = 0;
  std::uint32_t dropped_ = 0;  ///< From the front of the first chunk.
  Counted<Chunks> older_;
};

}  // namespace gestura::impl::inline core
