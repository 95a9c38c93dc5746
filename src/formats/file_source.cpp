#include "formats/file_source.hpp"

#include "core/diagnostics.hpp"
#include "formats/file.hpp"

namespace gestura::impl::inline formats {

FileSource::FileSource(const std::map<std::string, std::string_view>& files) : files_(std::in_place) {
  for (const auto& [name, bytes] : files) files_->emplace(toPath(name).lexically_normal(), bytes);
}

bool FileSource::has(const std::filesystem::path& path) const {
  std::error_code unreadable;
  return files_ ? files_->contains(path.lexically_normal())
                : std::filesystem::is_regular_file(path, unreadable);
}

std::string FileSource::read(const std::filesystem::path& path) const {
  if (!files_) return readFile(path);
  const auto found = files_->find(path.lexically_normal());
  if (found == files_->end()) fail({toUtf8(path)}, "is not among the files that were given");
  return std::string(found->second);
}

}  // namespace gestura::impl::inline formats
