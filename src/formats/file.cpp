#include "formats/file.hpp"

#include "core/diagnostics.hpp"
#include "core/text.hpp"

namespace gestura::impl {
namespace {

constexpr const char* kWritingAdvice = "check the folder's permissions and free space";

/// Null if it cannot be opened.
OpenFile openFile(const std::filesystem::path& path, const std::filesystem::path& mode) {
#ifdef _WIN32
  return OpenFile(_wfopen(path.c_str(), mode.c_str()));
#else
  return OpenFile(std::fopen(path.c_str(), mode.c_str()));
#endif
}

bool putAll(const OpenFile& file, std::string_view bytes) {
  return file && (bytes.empty() || std::fwrite(bytes.data(), bytes.size(), 1, file.get()) == 1) &&
         std::fflush(file.get()) == 0;
}

}  // namespace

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
  const OpenFile file = openFile(path, "rb");
  if (!file || std::fread(bytes.data(), 1, bytes.size(), file.get()) != size) {
    fail({toUtf8(path)}, "cannot be read; check its permissions");
  }
  return bytes;
}

void writeFile(const std::filesystem::path& path, std::string_view bytes) {
  std::error_code problem;
  if (path.has_parent_path()) std::filesystem::create_directories(path.parent_path(), problem);
  std::filesystem::path draft = path;
  draft += ".partial";
  OpenFile file = openFile(draft, "wb");
  const bool isWhole = putAll(file, bytes) && std::fclose(file.release()) == 0;
  file.reset();
  if (isWhole) std::filesystem::rename(draft, path, problem);
  if (isWhole && !problem) return;
  const std::string cause = problem ? lowered(problem.message()) : kWritingAdvice;
  std::filesystem::remove(draft, problem);
  fail({toUtf8(path)}, "cannot be written: " + cause);
}

GrowingFile::GrowingFile(const std::filesystem::path& path, std::string_view start) : name_(toUtf8(path)) {
  writeFile(path, start);
  file_ = openFile(path, "ab");
}

void GrowingFile::append(std::string_view bytes) {
  if (!putAll(file_, bytes)) fail({name_}, std::string("cannot be written; ") + kWritingAdvice);
}

std::string_view asText(std::string_view bytes, const std::string& file) {
  if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) {
    fail({file, 1}, "the text is UTF-16; save it as UTF-8");
  }
  return bytes.starts_with("\xEF\xBB\xBF") ? bytes.substr(3) : bytes;
}

}  // namespace gestura::impl
