#include "formats/size_limit.hpp"

#include "formats/file.hpp"

namespace gestura::impl::inline formats {

std::string readFile(const std::filesystem::path& path, const Limit& size, const FileSource& files) {
  const auto check = [&](std::uintmax_t bytes) { size.check(bytes, {toUtf8(path)}, "the file"); };
  if (files.isOnDisk()) {
    std::error_code unreadable;
    if (const std::uintmax_t bytes = std::filesystem::file_size(path, unreadable); !unreadable) check(bytes);
  }
  std::string bytes = files.isOnDisk() ? readFile(path, size.most) : files.read(path);
  check(bytes.size());
  return bytes;
}

}  // namespace gestura::impl::inline formats
