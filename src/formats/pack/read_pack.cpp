#include "formats/pack/read_pack.hpp"

#include "core/text.hpp"
#include "formats/file.hpp"
#include "formats/model/read_model.hpp"

namespace gestura::impl::inline formats {

std::string folderName(const std::filesystem::path& file) {
  return toUtf8(std::filesystem::absolute(file).lexically_normal().parent_path().filename());
}

std::vector<std::filesystem::path> filesBeside(const std::filesystem::path& file,
                                               std::string_view extension) {
  std::vector<std::filesystem::path> files;
  std::error_code unreadable;
  for (const auto& entry :
       std::filesystem::directory_iterator(file.has_parent_path() ? file.parent_path() : ".", unreadable)) {
    const bool hidden = toUtf8(entry.path().filename()).starts_with('.');
    if (!hidden && extensionOf(entry.path()) == extension) files.push_back(entry.path());
  }
  std::ranges::sort(files);
  return files;
}

std::filesystem::path packFileIn(const std::filesystem::path& folder) {
  std::error_code problem;
  for (const std::string_view wanted : {"pack.json", "gestures.csv"}) {
    for (const auto& entry : std::filesystem::directory_iterator(folder, problem)) {
      if (sameIgnoringCase(toUtf8(entry.path().filename()), wanted)) return entry.path();
    }
  }
  return {};
}

Pack readPack(const std::filesystem::path& path, const WarningHandler& warnings) {
  std::error_code problem;
  if (!std::filesystem::is_directory(path, problem)) {
    if (isModelFile(path))
      fail({toUtf8(path)}, "is not a pack; name a pack.json, or a folder with one or with a gestures.csv");
    return extensionOf(path) == ".csv" ? readSmartBodyPack(path, warnings) : readJsonPack(path, warnings);
  }
  if (const std::filesystem::path file = packFileIn(path); !file.empty()) return readPack(file, warnings);
  fail({toUtf8(path)}, "is not a pack: it holds neither a pack.json nor a gestures.csv");
}

}  // namespace gestura::impl::inline formats
