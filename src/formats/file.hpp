#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace gestura::impl {

/// Paths are UTF-8 wherever they are strings.
std::filesystem::path toPath(std::string_view utf8);
std::string toUtf8(const std::filesystem::path& path);

/// Lower case, with its dot.
std::string extensionOf(const std::filesystem::path& path);

std::string readFile(const std::filesystem::path& path);

/// The file is replaced whole or not at all. Missing folders are made.
void writeFile(const std::filesystem::path& path, std::string_view bytes);

/// `bytes` without a UTF-8 byte-order mark. Throws Error, naming `file`, for UTF-16.
std::string_view asText(std::string_view bytes, const std::string& file);

}  // namespace gestura::impl
