#include <atomic>
#include <condition_variable>
#include <thread>

#include "api/first_failure.hpp"
#include "gestura/crowd.hpp"
#include "gestura/error.hpp"

namespace gestura {
namespace {

class ThreadPool {
 public:
  ThreadPool() = default;
  ThreadPool(const ThreadPool&) = delete;
  ThreadPool& operator=(const ThreadPool&) = delete;

  ~ThreadPool() {
    std::unique_lock lock(mutex_);
    closing_ = true;
    lock.unlock();
    posted_.notify_all();
    for (std::thread& thread : threads_) thread.join();
  }

  void addThread() {
    threads_.emplace_back([this] { serve(); });
  }

  void run(int count, const std::function<void(int)>& job) {
    const std::lock_guard turn(turn_);
    Round round{count, job};
    std::unique_lock lock(mutex_);
    round_ = &round;
    lock.unlock();
    if (count > 1) posted_.notify_all();
    round.work();
    lock.lock();
    round_ = nullptr;
    left_.wait(lock, [&] { return round.helpers == 0; });
    round.failure.rethrow();
  }

 private:
  struct Round {
    int count;
    const std::function<void(int)>& job;
    std::atomic<std::int64_t> next{0};
    int helpers = 0;  ///< The pool's threads that are at work on it.
    impl::FirstFailure failure{};

    void work() {
      for (std::int64_t number = next++; number < count; number = next++)
        failure.attempt(number, [&] { job(static_cast<int>(number)); });
    }
  };

  void serve() {
    std::unique_lock lock(mutex_);
    while (true) {
      posted_.wait(lock, [&] { return closing_ || (round_ != nullptr && round_->next < round_->count); });
      if (closing_) return;
      Round& round = *round_;
      ++round.helpers;
      lock.unlock();
      round.work();
      lock.lock();
      if (--round.helpers == 0) left_.notify_one();
    }
  }

  std::mutex turn_;
  std::mutex mutex_;
  std::condition_variable posted_;
  std::condition_variable left_;
  Round* round_ = nullptr;
  bool closing_ = false;
  std::vector<std::thread> threads_;
};

}  // namespace

JobSystem threadPool(int threads) {
  if (threads < 1 || threads > 1024) throw Error("a pool has from 1 to 1024 threads");
  const auto pool = std::make_shared<ThreadPool>();
  for (int i = 1; i < threads; ++i) pool->addThread();
  return [pool](int count, const std::function<void(int)>& job) { pool->run(count, job); };
}

}  // namespace gestura
