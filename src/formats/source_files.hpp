#pragma once

#include <filesystem>
#include <memory>
#include <vector>

namespace gestura::impl::inline formats {

struct SourceFiles;

/// The files that something was made from, which it must never be written over. Null for none.
using Sources = std::shared_ptr<const SourceFiles>;

struct SourceFiles {
  std::vector<std::filesystem::path> own;  ///< Absolute.
  std::vector<Sources> parts;
};

Sources combined(std::vector<Sources> parts);

/// Gathers the files that this thread reads while it lives, and keeps this thread from writing over them.
class ReadLog {
 public:
  ReadLog();
  ReadLog(const ReadLog&) = delete;
  ReadLog& operator=(const ReadLog&) = delete;
  ~ReadLog();

  /// Tells every log of this thread.
  static void note(const std::filesystem::path& file);

  /// What it has gathered, together with `parts`.
  Sources sources(std::vector<Sources> parts = {}) const;

 private:
  friend void checkOverwrite(const std::filesystem::path& output, const Sources& sources);

  ReadLog* outer_;
  std::vector<std::filesystem::path> files_;
};

/// Where writing to `path` would put a file: absolute, and without links or "..", even through missing
/// folders.
std::filesystem::path resolved(const std::filesystem::path& path);

/// Throws OverwriteError if `output` is among `sources`, or in a log of this thread, under any name.
void checkOverwrite(const std::filesystem::path& output, const Sources& sources);

}  // namespace gestura::impl::inline formats
