#pragma once

#include <map>
#include <mutex>
#include <string>

#include "live/session/exporter.hpp"

namespace gestura::live {

/// The exports under way that their callers have named, to follow or to cancel. Any thread may use it.
class ExportJobs {
 public:
  using Work = std::function<ExportedFile(const ProgressHandler& onProgress)>;

  /// Lists `work` under `name` while it runs. Throws Refusal if that is taken, or once it is cancelled.
  ExportedFile run(const std::string& name, const Work& work);

  /// From 0 to 1. Both throw Refusal if no such job is running.
  double progress(const std::string& name);
  void cancel(const std::string& name);

 private:
  struct Job {
    double done = 0;
    bool isCancelled = false;
  };

  std::shared_ptr<Job> find(const std::string& name);

  std::mutex mutex_;
  std::map<std::string, std::weak_ptr<Job>> jobs_;
};

}  // namespace gestura::live
