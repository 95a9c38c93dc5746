#pragma once

#include "core/limits.hpp"
#include "formats/file_source.hpp"
#include "formats/spool.hpp"

namespace gestura::impl::inline formats {

/// Refuses a file that is too large without reading it.
std::string readFile(const std::filesystem::path& path, const Limit& size, const FileSource& files = {});

/// The same, for what may be too large to keep in memory.
Spool spoolFile(const std::filesystem::path& path, const Limit& size);

}  // namespace gestura::impl::inline formats
