#include "formats/temporary_folder.hpp"

#include <fmt/core.h>

#include <random>

#include "core/text.hpp"
#include "gestura/error.hpp"

namespace gestura::impl {

TemporaryFolder::TemporaryFolder() {
  namespace fs = std::filesystem;
  try {
    std::random_device random;
    do {
      path_ =
          fs::absolute(fs::temp_directory_path()) / fmt::format("gestura-{:08x}{:08x}", random(), random());
    } while (!fs::create_directory(path_));
    fs::permissions(path_, fs::perms::owner_all);
  } catch (const fs::filesystem_error& error) {
    throw Error(
        fmt::format("no temporary folder can be made: {}; check TMPDIR", lowered(error.code().message())));
  }
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

}  // namespace gestura::impl
