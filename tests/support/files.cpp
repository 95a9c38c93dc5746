#include "support/files.hpp"

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <random>
#include <sstream>

namespace gestura::test {
namespace fs = std::filesystem;

fs::path sourceRoot() { return GESTURA_SOURCE_DIR; }

fs::path corpus() {
  const char* chosen = std::getenv("GESTURA_CORPUS");
  return chosen != nullptr ? fs::path(chosen) : sourceRoot().parent_path() / "shared" / "data";
}

std::vector<fs::path> filesIn(const fs::path& folder, const std::vector<std::string>& extensions) {
  std::vector<fs::path> files;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
    if (std::ranges::count(extensions, entry.path().extension().string()) > 0) files.push_back(entry.path());
  }
  std::ranges::sort(files);
  return files;
}

Scratch::Scratch() {
  std::random_device random;
  do {
    folder_ = fs::temp_directory_path() / ("gestura-test-" + std::to_string(random()));
  } while (!fs::create_directory(folder_));
}

Scratch::~Scratch() {
  std::error_code ignored;
  fs::remove_all(folder_, ignored);
}

fs::path Scratch::write(const std::string& name, std::string_view content) const {
  fs::create_directories(path(name).parent_path());
  std::ofstream(path(name), std::ios::binary) << content;
  return path(name);
}

std::string Scratch::read(const std::string& name) const {
  std::ostringstream content;
  content << std::ifstream(path(name), std::ios::binary).rdbuf();
  return content.str();
}

}  // namespace gestura::test
