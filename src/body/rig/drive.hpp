#pragma once

#include "body/model/skeleton.hpp"
#include "body/rig/body.hpp"

namespace gestura::impl::inline body {

/// How one node follows the humanoid.
struct Drive {
  int node = kNoNode;
  Bone bone = kHips;     ///< The bone whose rotation it takes.
  Bone pivot = kHips;    ///< The bone whose joint it stands on.
  int above = -1;        ///< The drive of its nearest driven ancestor.
  float twistShare = 0;  ///< Of the twist along its arm bone, added to that bone's rotation.
  Vec3 offset{0};        ///< From the pivot's joint, in the T-pose.
  bool direct = false;   ///< Its parent node moves with its parent bone, so the local rotation carries over.
  bool slides = false;   ///< Its parent node does not carry it, so it is also translated.
  Quat intoParent = kNoRotation;  ///< Engine axes to its parent's, in the T-pose.
  Quat fromRest = kNoRotation;    ///< Its T-pose rotation, in engine axes.
  Mat4 toParentSpace{1};          ///< Engine space to its parent's, in the T-pose.
};

/// A rig's drives, laid out for SIMD. A matrix here is a drive's `intoParent` and `fromRest` in one, and
/// takes a quaternion in engine axes to the node's own.
struct DriveProgram {
  struct DirectPair {
    alignas(32) std::array<std::array<Vec4, 2>, 4> columns;
    std::array<std::uint32_t, 2> bones;
    std::array<std::uint32_t, 2> nodes;
  };

  struct Indirect {
    Mat4 matrix;
    Drive drive;
    Drive above;     ///< Its node is kNoNode if there is none.
    Vec4 aboveRest;  ///< The joint of that one's pivot, in the T-pose.
  };

  /// A bone whose frame an indirect drive needs.
  struct Link {
    Vec4 offset;
    Bone bone;
    Bone parent;
  };

  std::vector<DirectPair> direct;
  std::vector<Indirect> indirect;
  std::vector<Link> links;  ///< Parents first.
  bool placesBones = false;
  PerSide<float> bindTwist{};

  DriveProgram() = default;
  DriveProgram(std::span<const Drive> drives, const Body& body);

  /// Writes what the drives move of each node's local transform.
  void run(const HumanPose& human, std::span<Transform> nodes) const;
};

}  // namespace gestura::impl::inline body
