#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "gestura/animation.hpp"
#include "gestura/crowd.hpp"
#include "gestura/detail.hpp"

namespace gestura {

enum class UpAxis { Y, Z };

/// A host's coordinates. The defaults are Gestura's own, and those of glTF, Godot and three.js.
struct Space {
  UpAxis up = UpAxis::Y;
  bool leftHanded = false;
  double metresPerUnit = 1;

  static constexpr Space unity() { return {UpAxis::Y, true, 1}; }
  static constexpr Space unreal() { return {UpAxis::Z, true, 0.01}; }
};

struct HostJoint {
  std::string name;
  int parent = -1;   ///< Its index in the same list, earlier or later. -1 for a root.
  JointPose rest;    ///< In a T-pose, an A-pose or with the arms down.
  std::string bone;  ///< Its role in VRM 1.0, such as "leftHand". Empty: worked out from names and shape.
};

/// A skeleton that the host already has. It may face any way.
struct HostSkeleton {
  Space space;
  std::vector<HostJoint> joints;
  /// The names of its blend shapes, each once. A face channel's `target` is an index into them.
  std::vector<std::string> blendShapes;
};

/// A rig as a host sees it: with the joints in its order, and in its axes, unit and handedness. Make
/// repertoires from rig(), and read their poses here. It is constant, and copies share it. Everything throws
/// Error.
class HostRig {
 public:
  explicit HostRig(const HostSkeleton& skeleton, const WarningHandler& onWarning = {});
  explicit HostRig(const Rig& rig, const Space& space = {});

  const Rig& rig() const;

  /// As those of Rig.
  int jointCount() const;
  std::string jointName(int joint) const;
  int jointParent(int joint) const;
  int jointNode(int joint) const;
  int findBone(std::string_view bone) const;
  std::vector<JointPose> restPose() const;
  std::vector<JointPose> tPose() const;

  /// What setTarget takes for a point in the space above the skeleton's roots.
  Position target(const Position& point) const;

  /// What a Scene takes for a placement in the host's axes and unit, whose heading turns about its up axis as
  /// its quaternions do; and the reverse.
  Placement toScene(const Placement& placement) const;
  Placement fromScene(const Placement& placement) const;

  /// As Character::setBase, for one that was made from rig().
  void setBase(Character& character, std::span<const JointPose> local) const;

  /// As Character::pose and Animation::pose, for one that was made from rig(). They allocate nothing more.
  void pose(const Character& character, std::span<JointPose> local, std::span<WorldMatrix> world = {},
            std::span<float> face = {}) const;
  void pose(const Animation& animation, std::size_t frame, std::span<JointPose> local,
            std::span<WorldMatrix> world = {}, std::span<float> face = {}) const;

  /// As gestura::stepCrowd, for characters that were made from rig().
  void stepCrowd(std::span<Character* const> crowd, double seconds, const CrowdPoses& poses,
                 const JobSystem& jobs = {}) const;

 private:
  std::shared_ptr<const impl::HostState> state_;
};

}  // namespace gestura
