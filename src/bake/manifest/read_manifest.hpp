#pragma once

#include "bake/manifest/columns.hpp"
#include "gestura/error.hpp"

namespace gestura::impl {

struct ManifestRow {
  int line = 0;
  Options cells;
  std::string problem;  ///< Why it cannot be baked. Its cells are then those that could be read.
  std::optional<std::string> warning;
};

/// CSV or JSON Lines, with the defaults filled in. Throws Error for what is wrong with the whole file.
std::vector<ManifestRow> readManifest(const std::filesystem::path& path, const Options& defaults,
                                      bool isForLibrary, const WarningHandler& warnings);

}  // namespace gestura::impl
