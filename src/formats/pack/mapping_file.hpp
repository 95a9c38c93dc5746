#pragma once

#include <filesystem>

#include "body/mapping/map_humanoid.hpp"
#include "formats/file_source.hpp"

namespace gestura::impl::inline formats {

/// The corrections in `mapping` or, if that is empty, in "<name>.mapping.json" beside `model`, if there is
/// one.
MappingOverride readMappingFor(const std::filesystem::path& model, const std::filesystem::path& mapping,
                               const FileSource& files = {});

}  // namespace gestura::impl::inline formats
