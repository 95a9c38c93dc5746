#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace gestura::live {

/// npm's @mediapipe/holistic, with which the studio finds a person in pictures. It is no part of the program,
/// and may be installed while that runs.
class HolisticFiles {
 public:
  /// Throws Error if `folder` lacks the package. Empty: it is looked for where docs/studio.md says.
  explicit HolisticFiles(const std::filesystem::path& folder);

  /// Throws Refusal unless the package is there, and `name` is one of the files that the studio needs.
  std::string read(const std::string& name) const;

 private:
  std::vector<std::filesystem::path> folders_;
};

}  // namespace gestura::live
