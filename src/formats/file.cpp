#include "formats/file.hpp"

#include <fstream>

#include "core/diagnostics.hpp"
#include "core/text.hpp"

namespace gestura::impl {

std::filesystem::path toPath(std::string_view utf8) { return std::u8string(utf8.begin(), utf8.end()); }

std::string toUtf8(const std::filesystem::path& path) {
  const std::u8string text = path.u8string();
  return {text.begin(), text.end()};
}

std::string extensionOf(const std::filesystem::path& path) { return lowered(toUtf8(path.extension())); }

std::string readFile(const std::filesystem::path& path) {
  std::error_code problem;
  const std::uintmax_t size = std::filesystem::file_size(path, problem);
  if (problem) fail({toUtf8(path)}, "cannot be read: " + lowered(problem.message()));
  std::string bytes(size, '\0');
  std::ifstream stream(path, std::ios::binary);
  if (!stream.read(bytes.data(), static_cast<std::streamsize>(size))) {
    fail({toUtf8(path)}, "cannot be read; check its permissions");
  }
  return bytes;
}

void writeFile(const std::filesystem::path& path, std::string_view bytes) {
  std::error_code problem;
  if (path.has_parent_path()) std::filesystem::create_directories(path.parent_path(), problem);
  std::filesystem::path draft = path;
  draft += ".partial";
  std::ofstream stream(draft, std::ios::binary);
  stream.write(bytes.data(), static_cast<std::streamsize>(bytes.size()));
  stream.close();
  if (stream) std::filesystem::rename(draft, path, problem);
  if (stream && !problem) return;
  const std::string cause =
      problem ? lowered(problem.message()) : "check the folder's permissions and free space";
  std::filesystem::remove(draft, problem);
  fail({toUtf8(path)}, "cannot be written: " + cause);
}

std::string_view asText(std::string_view bytes, const std::string& file) {
  if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) {
    fail({file, 1}, "the text is UTF-16; save it as UTF-8");
  }
  return bytes.starts_with("\xEF\xBB\xBF") ? bytes.substr(3) : bytes;
}

}  // namespace gestura::impl
