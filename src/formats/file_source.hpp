#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>

namespace gestura::impl::inline formats {

/// Where a reader finds its file and those that it names: on disk, or among some in memory and nowhere else.
class FileSource {
 public:
  FileSource() = default;

  /// From names to bytes, which outlive it.
  explicit FileSource(const std::map<std::string, std::string_view>& files);

  bool isOnDisk() const { return !files_; }
  bool has(const std::filesystem::path& path) const;

  /// Throws Error.
  std::string read(const std::filesystem::path& path) const;

 private:
  std::optional<std::map<std::filesystem::path, std::string_view>> files_;
};

}  // namespace gestura::impl::inline formats
