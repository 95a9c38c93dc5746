#pragma once

#include <filesystem>
#include <string>

#include "formats/file_source.hpp"
#include "formats/json.hpp"
#include "formats/json_field.hpp"

namespace gestura::impl::inline formats::gltf {

/// The bytes of a data: URI, or of a file named relative to `folder`. Any other URI is an Error.
std::string readUri(const JsonField& uri, const std::filesystem::path& folder, const FileSource& files);

}  // namespace gestura::impl::inline formats::gltf
