#pragma once

#include <map>
#include <memory>
#include <mutex>

namespace gestura::impl::inline core {

/// Results of a pure function, for any number of threads. None waits while another computes: two that want
/// the same new result both compute it.
template <typename Key, typename Value>
class SharedCache {
 public:
  /// The reference lasts as long as the cache.
  template <typename Compute>
  const std::shared_ptr<const Value>& get(const Key& key, Compute compute) {
    std::unique_lock lock(mutex_);
    if (const auto known = values_.find(key); known != values_.end()) return known->second;
    lock.unlock();
    auto fresh = std::make_shared<const Value>(compute());
    lock.lock();
    return values_.try_emplace(key, std::move(fresh)).first->second;
  }

 private:
  std::mutex mutex_;
  std::map<Key, std::shared_ptr<const Value>> values_;
};

}  // namespace gestura::impl::inline core
