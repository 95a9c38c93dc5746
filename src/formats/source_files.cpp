#include "formats/source_files.hpp"

#include <algorithm>
#include <utility>

#include "formats/file.hpp"
#include "gestura/error.hpp"

namespace gestura::impl::inline formats {
namespace {
namespace fs = std::filesystem;

thread_local ReadLog* innermostLog = nullptr;

bool holds(const std::vector<fs::path>& files, const fs::path& file) {
  std::error_code gone;
  return std::ranges::any_of(files, [&](const fs::path& other) { return fs::equivalent(other, file, gone); });
}

bool holds(const Sources& sources, const fs::path& file) {
  return sources &&
         (holds(sources->own, file) ||
          std::ranges::any_of(sources->parts, [&](const Sources& part) { return holds(part, file); }));
}

}  // namespace

Sources combined(std::vector<Sources> parts) {
  std::erase(parts, nullptr);
  if (parts.size() < 2) return parts.empty() ? nullptr : parts.front();
  return std::make_shared<const SourceFiles>(SourceFiles{{}, std::move(parts)});
}

ReadLog::ReadLog() : outer_(std::exchange(innermostLog, this)) {}

ReadLog::~ReadLog() { innermostLog = outer_; }

void ReadLog::note(const fs::path& file) {
  std::error_code noFolder;
  for (ReadLog* log = innermostLog; log != nullptr; log = log->outer_)
    log->files_.push_back(fs::absolute(file, noFolder));
}

Sources ReadLog::sources(std::vector<Sources> parts) const {
  if (!files_.empty()) parts.push_back(std::make_shared<const SourceFiles>(SourceFiles{files_}));
  return combined(std::move(parts));
}

fs::path resolved(const fs::path& path) {
  std::error_code problem;
  const fs::path absolute = fs::absolute(path, problem);
  // Past a missing folder the first pass only drops "..", which may lead back to a link.
  const fs::path real = fs::weakly_canonical(fs::weakly_canonical(absolute, problem), problem);
  return real.empty() ? absolute : real;
}

void checkOverwrite(const fs::path& output, const Sources& sources) {
  if (isStandardStream(output) || (!sources && innermostLog == nullptr)) return;
  const fs::path file = resolved(output);
  std::error_code absent;
  if (!fs::is_regular_file(file, absent)) return;
  bool isSource = holds(sources, file);
  for (const ReadLog* log = innermostLog; log != nullptr; log = log->outer_)
    isSource = isSource || holds(log->files_, file);
  if (isSource)
    throw OverwriteError(toUtf8(output) + " is also an input and would be overwritten; choose another name");
}

}  // namespace gestura::impl::inline formats
