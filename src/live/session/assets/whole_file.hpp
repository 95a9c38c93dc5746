#pragma once

#include <filesystem>
#include <string>
#include <string_view>

/// Both throw Error. They keep to C, since C++ streams bring all of <locale> into a page's download.
namespace gestura::live {

std::string readWhole(const std::filesystem::path& path);

/// Whole or not at all.
void writeWhole(const std::filesystem::path& path, std::string_view bytes);

}  // namespace gestura::live
