#pragma once

#include <map>

#include "body/rig/avatar.hpp"
#include "formats/file_source.hpp"

namespace gestura::impl::inline formats {

/// The skeletons on which a pack's clips were made. Each file is read once, and those of one build are
/// measured once.
class ClipPerformers {
 public:
  ClipPerformers(const FileSource& files, const WarningHandler& warnings)
      : files_(files), warnings_(warnings) {}

  /// With the file's clips, and nothing to draw. `skeleton` and `mapping` may be empty. Throws Error.
  std::shared_ptr<const Avatar> of(const std::filesystem::path& file, const std::filesystem::path& skeleton,
                                   const std::filesystem::path& mapping);

 private:
  std::filesystem::path skeletonBeside(const std::filesystem::path& file);
  std::shared_ptr<const Physique> physiqueOf(Avatar& avatar);

  const FileSource& files_;
  const WarningHandler& warnings_;
  std::map<std::array<std::filesystem::path, 3>, std::shared_ptr<const Avatar>> performers_;
  std::map<std::filesystem::path, std::filesystem::path> skeletons_;  ///< By folder.
  std::vector<std::shared_ptr<const Physique>> figures_;  ///< The latest that had no mesh of their own.
};

}  // namespace gestura::impl::inline formats
