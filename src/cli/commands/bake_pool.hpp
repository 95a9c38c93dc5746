#pragma once

#include <condition_variable>
#include <mutex>
#include <string>
#include <vector>

namespace gestura::cli {

/// Copies of this process that each answer orders as a BakeWorker, and end when it does. Make it before any
/// thread is started.
class WorkerPool {
 public:
  /// Has fewer, or none, if the system gives no more.
  explicit WorkerPool(int count);
  WorkerPool(const WorkerPool&) = delete;
  WorkerPool& operator=(const WorkerPool&) = delete;
  ~WorkerPool();

  /// Waits for a free worker. If none is left, the answer is made in this process. Throws Error if the
  /// worker dies.
  std::string answer(const std::string& order);

 private:
  std::vector<int> processes_;
  std::mutex mutex_;
  std::condition_variable freed_;
  std::vector<int> free_;  ///< Their sockets.
  int living_ = 0;
};

}  // namespace gestura::cli
