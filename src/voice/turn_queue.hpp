#pragma once

#include <condition_variable>
#include <cstdint>
#include <mutex>
#include <set>

namespace gestura::impl::inline voice {

/// A lock that threads get in turn. A short turn goes ahead of a long one that has not yet waited its own
/// length, so none waits for ever.
class TurnQueue {
 public:
  /// Holds the lock for as long as it lives.
  class Turn {
   public:
    /// `length` is the work to be done, in any one unit.
    Turn(TurnQueue& queue, std::uint64_t length);
    ~Turn();
    Turn(const Turn&) = delete;
    Turn& operator=(const Turn&) = delete;

   private:
    TurnQueue& queue_;
  };

 private:
  std::mutex mutex_;
  std::condition_variable freed_;
  std::multiset<std::uint64_t> waiting_;  ///< What `served_` would be after each, had it been served at once.
  std::uint64_t served_ = 0;
  bool isTaken_ = false;
};

}  // namespace gestura::impl::inline voice
