#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <memory>
#include <mutex>
#include <unordered_map>
#include <utility>

#include "core/random.hpp"

namespace gestura::impl {

/// Results of a pure function, for any number of threads. None waits while another computes: two that want
/// the same new result both compute it. `Key` has `hash()` and `==`.
template <typename Key, typename Value>
class SharedCache {
 public:
  static constexpr std::size_t kAll = std::numeric_limits<std::size_t>::max();

  /// It keeps about the `most` that were used last, and finds any other for as long as a caller keeps it.
  explicit SharedCache(std::size_t most = kAll) : mostInShard_(most / kShards) {}

  template <typename Compute>
  std::shared_ptr<const Value> get(const Key& key, Compute compute) {
    Shard& shard = shards_[scramble(key.hash()) % kShards];
    if (std::shared_ptr<const Value> known = use(shard, key, nullptr)) return known;
    return use(shard, key, std::make_shared<const Value>(compute()));
  }

 private:
  static constexpr std::size_t kShards = 16;

  struct Entry {
    std::weak_ptr<const Value> value;
    std::shared_ptr<const Value> kept;
    std::uint64_t lastUse = 0;
  };
  struct Hash {
    std::size_t operator()(const Key& key) const { return static_cast<std::size_t>(key.hash()); }
  };
  struct Shard {
    std::mutex mutex;
    std::unordered_map<Key, Entry, Hash> entries;
    std::uint64_t uses = 0;
    std::size_t keptCount = 0;
  };

  /// What is known for `key`, or else `fresh`, which may be null.
  std::shared_ptr<const Value> use(Shard& shard, const Key& key,
                                   const std::shared_ptr<const Value>& fresh) const {
    std::shared_ptr<const Value> evicted;  // Freed after the lock.
    const std::lock_guard lock(shard.mutex);
    const auto found = fresh ? shard.entries.try_emplace(key).first : shard.entries.find(key);
    if (found == shard.entries.end()) return nullptr;
    Entry& entry = found->second;
    entry.lastUse = ++shard.uses;
    if (entry.kept) return entry.kept;
    std::shared_ptr<const Value> value = entry.value.lock();
    if (value || !fresh) return value;
    entry.value = entry.kept = fresh;
    if (++shard.keptCount > mostInShard_) evicted = evict(shard);
    return fresh;
  }

  static std::shared_ptr<const Value> evict(Shard& shard) {
    std::erase_if(shard.entries, [](const auto& entry) { return entry.second.value.expired(); });
    Entry* oldest = nullptr;
    for (auto& [key, entry] : shard.entries) {
      if (entry.kept && (oldest == nullptr || entry.lastUse < oldest->lastUse)) oldest = &entry;
    }
    --shard.keptCount;
    return oldest != nullptr ? std::exchange(oldest->kept, nullptr) : nullptr;
  }

  std::size_t mostInShard_;
  std::array<Shard, kShards> shards_;
};

}  // namespace gestura::impl
