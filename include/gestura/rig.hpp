#pragma once

#include <filesystem>
#include <memory>
#include <string>

#include "gestura/error.hpp"

namespace gestura {
namespace impl {
struct Access;
struct Avatar;
}  // namespace impl

enum class ReportFormat { Text, Json };

struct LoadOptions {
  std::filesystem::path mapping;   ///< Empty: "<name>.mapping.json" beside the file, if it exists.
  std::filesystem::path skeleton;  ///< The .sk of a .skm. Empty: the only one beside it.
  WarningHandler onWarning;
};

/// A skeleton, with its meshes, mapped to the humanoid. It is constant, and copies share it.
class Rig {
 public:
  static Rig mannequin();

  /// Reads glTF, GLB, VRM, VRMA, FBX, DAE, BVH, .sk or .skm. Throws Error.
  static Rig load(const std::filesystem::path& file, const LoadOptions& options = {});

  /// Every node of the file counts as a joint. A parent comes before its children.
  int jointCount() const;
  std::string jointName(int joint) const;

  /// -1 for a root.
  int jointParent(int joint) const;

  /// The mapping and what is doubtful about it, and the sync points of the file's clip `take`, or of its
  /// first.
  std::string describe(ReportFormat format, const std::string& take = "") const;

 private:
  friend struct impl::Access;
  explicit Rig(std::shared_ptr<const impl::Avatar> avatar) : avatar_(std::move(avatar)) {}

  std::shared_ptr<const impl::Avatar> avatar_;
};

}  // namespace gestura
