#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <vector>

namespace gestura::cli {

/// Another program, started without a shell, that reads what we write.
class Process {
 public:
  /// The first argument is sought on PATH. Whatever the program prints goes to `log`.
  Process(std::vector<std::string> arguments, const std::filesystem::path& log);
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process() { finish(); }

  /// False if it does not read.
  bool write(std::span<const std::uint8_t> bytes) const;

  /// Ends its input and waits. True if it was started, and succeeded.
  bool finish();

 private:
  int id_ = -1;
  int input_ = -1;
};

/// A new folder beside the file that is to be made in it. It goes, with what it holds, when this object does.
class WorkFolder {
 public:
  /// Throws filesystem_error.
  explicit WorkFolder(const std::filesystem::path& file);
  WorkFolder(const WorkFolder&) = delete;
  WorkFolder& operator=(const WorkFolder&) = delete;
  ~WorkFolder();

  const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_;
};

}  // namespace gestura::cli
