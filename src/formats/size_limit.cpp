#include "formats/size_limit.hpp"

#include "formats/file.hpp"

namespace gestura::impl::inline formats {
namespace {

void checkSizeOnDisk(const std::filesystem::path& path, const Limit& size) {
  std::error_code unreadable;
  if (const std::uintmax_t bytes = std::filesystem::file_size(path, unreadable); !unreadable)
    size.check(bytes, {toUtf8(path)}, "the file");
}

}  // namespace

std::string readFile(const std::filesystem::path& path, const Limit& size, const FileSource& files) {
  if (files.isOnDisk()) checkSizeOnDisk(path, size);
  std::string bytes = files.isOnDisk() ? readFile(path, size.most) : files.read(path);
  size.check(bytes.size(), {toUtf8(path)}, "the file");
  return bytes;
}

Spool spoolFile(const std::filesystem::path& path, const Limit& size) {
  checkSizeOnDisk(path, size);
  Spool spool;
  copyFile(path, [&](std::string_view bytes) {
    size.check(spool.size() + bytes.size(), {toUtf8(path)}, "the file");
    spool.append(bytes);
  });
  return spool;
}

}  // namespace gestura::impl::inline formats
