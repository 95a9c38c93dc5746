#include "live/server/export_jobs.hpp"

#include <fmt/core.h>

namespace gestura::live {

ExportedFile ExportJobs::run(const std::string& name, const Work& work) {
  checkName(name, "a job");
  const auto job = std::make_shared<Job>();
  {
    const std::lock_guard lock(mutex_);
    std::erase_if(jobs_, [](const auto& old) { return old.second.expired(); });
    if (!jobs_.emplace(name, job).second)
      throw Refusal(HttpStatus::Conflict,
                    fmt::format("the job \"{}\" is running; choose another name", name));
  }
  return work([&](double done) {
    const std::lock_guard lock(mutex_);
    if (job->isCancelled) throw Refusal(HttpStatus::Conflict, "the export was cancelled");
    job->done = done;
  });
}

std::shared_ptr<ExportJobs::Job> ExportJobs::find(const std::string& name) {
  const auto found = jobs_.find(name);
  if (std::shared_ptr<Job> job = found == jobs_.end() ? nullptr : found->second.lock()) return job;
  throw Refusal(HttpStatus::NotFound,
                fmt::format("no job \"{}\" is running; it has ended, or waits for its turn", name));
}

double ExportJobs::progress(const std::string& name) {
  const std::lock_guard lock(mutex_);
  return find(name)->done;
}

void ExportJobs::cancel(const std::string& name) {
  const std::lock_guard lock(mutex_);
  find(name)->isCancelled = true;
}

}  // namespace gestura::live
