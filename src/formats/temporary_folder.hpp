#pragma once

#include <filesystem>

namespace gestura::impl::inline formats {

/// A new, private folder. It goes, with what it holds, when this does.
class TemporaryFolder {
 public:
  /// Among the system's temporary files. Throws Error.
  TemporaryFolder();

  /// Throws filesystem_error.
  explicit TemporaryFolder(const std::filesystem::path& parent);
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder();

  /// Absolute.
  const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_;
};

}  // namespace gestura::impl::inline formats
