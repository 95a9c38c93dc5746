#pragma once

#include <condition_variable>
#include <functional>
#include <list>
#include <map>
#include <mutex>
#include <string>
#include <thread>
#include <vector>

namespace gestura::live {

/// Jobs of one kind wait for each other, so that they leave threads for the rest.
struct JobKind {
  std::string name;
  int mostThreads = 1;
};

/// Threads that take jobs fairly: the oldest job of whichever kinds have the fewest under way.
class WorkQueue {
 public:
  explicit WorkQueue(int threads);
  ~WorkQueue() { stop(); }

  /// `job` must not throw.
  void add(JobKind kind, std::function<void()> job);

  /// Waits for the jobs that have begun. No other will.
  void stop();

 private:
  struct Job {
    JobKind kind;
    std::function<void()> work;
  };

  /// The end of the list if none may begin.
  std::list<Job>::iterator next();
  void run();

  std::mutex mutex_;
  std::condition_variable added_;
  std::list<Job> waiting_;
  std::map<std::string, int> running_;
  bool stopping_ = false;
  std::vector<std::thread> threads_;
};

}  // namespace gestura::live
