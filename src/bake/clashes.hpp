#pragma once

#include <span>

#include "bake/job.hpp"
#include "bake/manifest/read_manifest.hpp"

namespace gestura::impl {

/// The files that a bake as a whole reads and writes, by their full names. The last two may be empty.
struct BakeFiles {
  std::string manifest;
  std::string ledger;
  std::string report;
  std::string library;
};

/// Gives a problem to each row that would write what another row writes, or what any reads. `jobs` are those
/// of `rows`, and empty where there is none. Throws Error if the report or the library would overwrite any of
/// it.
void refuseClashes(std::span<ManifestRow> rows, std::span<const Job> jobs, const BakeFiles& files);

}  // namespace gestura::impl
