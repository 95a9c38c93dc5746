#pragma once

#include <cstdint>

#include "bake/manifest/columns.hpp"

namespace gestura::impl {

/// A file that a row names, together with those that reading it pulls in.
struct Input {
  std::vector<std::filesystem::path> files;  ///< Also those that would be read if they were there.
  std::uint64_t digest = 0;                  ///< Of their names and contents, wherever their folder lies.
};

/// Of a file that an input names. Throws Error if it cannot be read.
Input scanInput(OptionId column, const std::filesystem::path& path);

}  // namespace gestura::impl
