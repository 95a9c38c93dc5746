#include "voice/turn_queue.hpp"

namespace gestura::impl::inline voice {

TurnQueue::Turn::Turn(TurnQueue& queue, std::uint64_t length) : queue_(queue) {
  std::unique_lock lock(queue.mutex_);
  const auto place = queue.waiting_.insert(queue.served_ + length);
  queue.freed_.wait(lock, [&] { return !queue.isTaken_ && queue.waiting_.begin() == place; });
  queue.waiting_.erase(place);
  queue.served_ += length;
  queue.isTaken_ = true;
}

TurnQueue::Turn::~Turn() {
  const std::lock_guard lock(queue_.mutex_);
  queue_.isTaken_ = false;
  queue_.freed_.notify_all();
}

}  // namespace gestura::impl::inline voice
