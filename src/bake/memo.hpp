#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <optional>

#include "gestura/error.hpp"

namespace gestura::impl {

/// Values that are each made once, by the first thread that asks. An Error is remembered in the same way.
template <typename Key, typename Value>
class Memo {
 public:
  /// Beyond `room`, the one that has been unused for longest is forgotten.
  explicit Memo(std::size_t room = SIZE_MAX) : room_(room) {}

  template <typename Make>
  std::shared_ptr<const Value> get(const Key& key, Make make) {
    const std::shared_ptr<Slot> slot = slotOf(key);
    const std::lock_guard lock(slot->mutex);
    if (!slot->value && !slot->error) {
      try {
        slot->value = std::make_shared<const Value>(make());
      } catch (const Error& error) {
        slot->error = error.what();
      }
    }
    if (slot->error) throw Error(*slot->error);
    return slot->value;
  }

 private:
  struct Slot {
    std::mutex mutex;
    std::shared_ptr<const Value> value;
    std::optional<std::string> error;
    std::uint64_t lastUse = 0;
  };

  std::shared_ptr<Slot> slotOf(const Key& key) {
    const std::lock_guard lock(mutex_);
    std::shared_ptr<Slot>& known = slots_[key];
    if (!known) known = std::make_shared<Slot>();
    std::shared_ptr<Slot> slot = known;
    slot->lastUse = ++uses_;
    if (slots_.size() > room_)
      slots_.erase(
          std::ranges::min_element(slots_, {}, [](const auto& entry) { return entry.second->lastUse; }));
    return slot;
  }

  std::size_t room_;
  std::mutex mutex_;
  std::map<Key, std::shared_ptr<Slot>> slots_;
  std::uint64_t uses_ = 0;
};

}  // namespace gestura::impl
