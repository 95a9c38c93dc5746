#pragma once

#include <array>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "gestura/detail.hpp"
#include "gestura/error.hpp"

namespace gestura {

enum class ReportFormat { Text, Json };

/// A joint in its parent's space, as glTF has it.
struct JointPose {
  std::array<float, 3> translation{};
  std::array<float, 4> rotation{0, 0, 0, 1};  ///< x, y, z, w.
  std::array<float, 3> scale{1, 1, 1};
};

/// Column-major, in metres with Y up.
using WorldMatrix = std::array<float, 16>;

struct LoadOptions {
  std::filesystem::path mapping;   ///< Empty: "<name>.mapping.json" beside the file, if it exists.
  std::filesystem::path skeleton;  ///< The .sk of a .skm. Empty: the only one beside it.
  WarningHandler onWarning;
};

/// One weight that moves a face, from 0 to 1: a morph target or a VRM expression. A VRM lists both, and each
/// kind gives the whole face: set the expressions in a VRM runtime, and the morph targets anywhere else.
struct FaceChannel {
  std::string name;  ///< As in the file, except that VRM 0.x's presets go by their names in 1.0.
  int joint = -1;    ///< The node that holds the mesh. -1 for an expression, and for the mannequin's face.
  int target = -1;   ///< The index among that mesh's morph targets. -1 for an expression.
};

/// A skeleton, with its meshes, mapped to the humanoid. It is constant, and copies share it.
class Rig {
 public:
  static Rig mannequin();

  /// Reads glTF, GLB, VRM, VRMA, FBX, DAE, BVH, .sk or .skm. Throws Error.
  static Rig load(const std::filesystem::path& file, const LoadOptions& options = {});

  /// The same from memory. `name`, such as "anna.vrm", gives the format. No other file is ever read.
  static Rig parse(std::string_view bytes, const std::string& name, const WarningHandler& onWarning = {});

  /// Every node of the file counts as a joint. A parent comes before its children.
  int jointCount() const;
  std::string jointName(int joint) const;

  /// -1 for a root.
  int jointParent(int joint) const;

  /// The joint's index among the nodes of glb(), and so of the file, if that was glTF.
  int jointNode(int joint) const;

  /// The joint that plays a bone of VRM 1.0, such as "leftHand". -1 if the rig lacks it.
  int findBone(std::string_view bone) const;

  /// Every joint as the file has it; and standing with its arms straight out and its palms down.
  std::vector<JointPose> restPose() const;
  std::vector<JointPose> tPose() const;

  /// The character at rest, in metres, for a viewer. One that came without a mesh has the mannequin's.
  std::string glb() const;

  /// What a character drives on this rig's face, in the order of its weights.
  std::vector<FaceChannel> faceChannels() const;

  /// The mapping and what is doubtful about it, and the sync points of the file's clip `take`, or of its
  /// first.
  std::string describe(ReportFormat format, const std::string& take = "") const;

 private:
  friend struct impl::Access;
  explicit Rig(std::shared_ptr<const impl::Avatar> avatar) : avatar_(std::move(avatar)) {}

  std::shared_ptr<const impl::Avatar> avatar_;
  std::shared_ptr<const impl::SourceFiles> sources_;
};

}  // namespace gestura
