#pragma once

#include "core/limits.hpp"
#include "formats/file_source.hpp"

namespace gestura::impl::inline formats {

/// Refuses a file that is too large without reading it.
std::string readFile(const std::filesystem::path& path, const Limit& size, const FileSource& files = {});

}  // namespace gestura::impl::inline formats
