#include "live/server/work_queue.hpp"

#include <limits>

namespace gestura::live {

WorkQueue::WorkQueue(int threads) {
  threads_.reserve(threads);
  for (int i = 0; i < threads; ++i) threads_.emplace_back(&WorkQueue::run, this);
}

void WorkQueue::add(JobKind kind, std::function<void()> job) {
  {
    const std::lock_guard lock(mutex_);
    waiting_.push_back({std::move(kind), std::move(job)});
    if (next() == waiting_.end()) return;
  }
  added_.notify_one();
}

void WorkQueue::stop() {
  {
    const std::lock_guard lock(mutex_);
    stopping_ = true;
  }
  added_.notify_all();
  for (std::thread& thread : threads_) thread.join();
  threads_.clear();
}

std::list<WorkQueue::Job>::iterator WorkQueue::next() {
  auto best = waiting_.end();
  int fewest = std::numeric_limits<int>::max();
  for (auto job = waiting_.begin(); job != waiting_.end() && fewest > 0; ++job) {
    const auto found = running_.find(job->kind.name);
    const int running = found == running_.end() ? 0 : found->second;
    if (running >= fewest || running >= job->kind.mostThreads) continue;
    best = job;
    fewest = running;
  }
  return best;
}

void WorkQueue::run() {
  std::unique_lock lock(mutex_);
  while (!stopping_) {
    const auto chosen = next();
    if (chosen == waiting_.end()) {
      added_.wait(lock);
      continue;
    }
    Job job = std::move(*chosen);
    waiting_.erase(chosen);
    ++running_[job.kind.name];
    if (next() != waiting_.end()) added_.notify_one();
    lock.unlock();
    job.work();
    job.work = nullptr;
    lock.lock();
    if (--running_[job.kind.name] == 0) running_.erase(job.kind.name);
  }
}

}  // namespace gestura::live
