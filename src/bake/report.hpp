#pragma once

#include <span>

#include "bake/manifest/read_manifest.hpp"
#include "gestura/bake.hpp"

namespace gestura::impl {

/// Throws Error unless its extension is .csv or .json.
void checkReportFormat(const std::filesystem::path& report);

/// `results` are those of `rows`. Outputs are named from `folder`, the manifest's.
std::string bakeReport(const std::filesystem::path& report, std::span<const ManifestRow> rows,
                       std::span<const BakedRow> results, const std::string& folder);

}  // namespace gestura::impl
