#pragma once

#include <atomic>
#include <functional>
#include <mutex>

#include "behavior/utterance.hpp"

namespace gestura::impl::inline behavior {

/// A stretch of an utterance's audio, which is synthesised when it is first asked for. Any thread may use it.
class DeferredAudio {
 public:
  DeferredAudio(Seconds start, Seconds end, std::function<Audio()> synthesise)
      : start_(start), end_(end), synthesise_(std::move(synthesise)) {}

  Seconds start() const { return start_; }
  Seconds end() const { return end_; }
  bool isReady() const { return isReady_; }

  /// Waits for the voice, unless it is ready.
  const Audio& audio() const {
    const std::lock_guard lock(mutex_);
    if (!isReady_) audio_ = synthesise_();
    isReady_ = true;
    return audio_;
  }

 private:
  Seconds start_;
  Seconds end_;
  std::function<Audio()> synthesise_;
  mutable std::mutex mutex_;
  mutable std::atomic<bool> isReady_ = false;
  mutable Audio audio_;
};

}  // namespace gestura::impl::inline behavior
