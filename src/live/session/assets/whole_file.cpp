#include "live/session/assets/whole_file.hpp"

#include <fmt/core.h>

#include <cstdio>

#include "gestura/error.hpp"

namespace gestura::live {

std::string readWhole(const std::filesystem::path& path) {
  std::error_code problem;
  const std::uintmax_t size = std::filesystem::file_size(path, problem);
  std::string bytes(problem ? 0 : size, '\0');
  std::FILE* file = problem ? nullptr : std::fopen(path.string().c_str(), "rb");
  const bool isWhole = file != nullptr && std::fread(bytes.data(), 1, bytes.size(), file) == bytes.size();
  if (file == nullptr || std::fclose(file) != 0 || !isWhole)
    throw Error(fmt::format("{}: cannot be read", path.string()));
  return bytes;
}

void writeWhole(const std::filesystem::path& path, std::string_view bytes) {
  std::filesystem::path part = path;
  part += ".part";
  std::FILE* file = std::fopen(part.string().c_str(), "wb");
  bool isWhole = file != nullptr && std::fwrite(bytes.data(), 1, bytes.size(), file) == bytes.size();
  isWhole = file != nullptr && std::fclose(file) == 0 && isWhole;
  std::error_code problem;
  if (isWhole) std::filesystem::rename(part, path, problem);
  if (isWhole && !problem) return;
  std::filesystem::remove(part, problem);
  throw Error(fmt::format("{}: cannot be written", path.string()));
}

}  // namespace gestura::live
