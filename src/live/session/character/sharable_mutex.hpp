#pragma once

#include <atomic>
#include <mutex>

namespace gestura::live {

/// A mutex that can for a time stand for another, which a group shares.
class SharableMutex {
 public:
  void lock() {
    while (!take(true)) {
    }
  }
  bool try_lock() {
    return take(false);
  }  // NOLINT(readability-identifier-naming): as std::unique_lock calls it.
  void unlock() { current_.load()->unlock(); }

  bool isShared() const { return current_ != &own_; }

  /// The caller holds `shared` for both, which outlives every use of this.
  void share(std::mutex& shared) {
    const std::lock_guard lock(own_);
    current_ = &shared;
  }
  void stopSharing() { current_ = &own_; }

 private:
  /// False also if it came to stand for another meanwhile.
  bool take(bool waits) {
    std::mutex* const taken = current_;
    if (waits) {
      taken->lock();
    } else if (!taken->try_lock()) {
      return false;
    }
    if (taken == current_) return true;
    taken->unlock();
    return false;
  }

  std::mutex own_;
  std::atomic<std::mutex*> current_ = &own_;
};

}  // namespace gestura::live
