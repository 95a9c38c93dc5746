#include "formats/temporary_folder.hpp"

#include <fmt/core.h>

#include <random>

#include "core/text.hpp"
#include "gestura/error.hpp"

namespace gestura::impl::inline formats {

namespace fs = std::filesystem;

TemporaryFolder::TemporaryFolder() try : TemporaryFolder(fs::temp_directory_path()) {
} catch (const fs::filesystem_error& error) {
  throw Error(
      fmt::format("no temporary folder can be made: {}; check TMPDIR", lowered(error.code().message())));
}

TemporaryFolder::TemporaryFolder(const fs::path& parent) {
  std::random_device random;
  do {
    path_ = fs::absolute(parent) / fmt::format("gestura-{:08x}{:08x}", random(), random());
  } while (!fs::create_directory(path_));
  std::error_code noPermissions;  // As on a FAT disk.
  fs::permissions(path_, fs::perms::owner_all, noPermissions);
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

}  // namespace gestura::impl::inline formats
