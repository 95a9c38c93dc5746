#pragma once

#include <cstring>
#include <span>
#include <vector>

#include "body/model/model.hpp"
#include "body/rig/drive.hpp"

namespace gestura::impl::inline body {

/// The rotation in `axes`, where a mirrored node counts as its opposite: both turn other rotations alike.
Quat properRotation(const Mat3& axes);

/// A skeleton bound to the humanoid: it carries poses between its own nodes and engine space.
class Rig {
 public:
  /// `reference` is an unposed stance of the skeleton: T, A or arms down. The model is in metres with Y up.
  Rig(const Model& model, const BoneMap& bones, const Pose& reference);

  const Skeleton& skeleton() const { return skeleton_; }
  const BoneMap& bones() const { return bones_; }
  const Body& body() const { return body_; }

  /// Takes engine space to the model's world: a turn about Y, to the way it faces, and a move to its soles.
  const BoneFrame& placement() const { return placement_; }

  /// The skeleton standing in the body's T-pose.
  const Pose& tPose() const { return tPose_; }

  /// In node order. A node without one keeps its T-pose.
  const std::vector<Drive>& drives() const { return drives_; }

  /// The node that moves rigidly with `bone`: its own, else the nearest that the rig has.
  int carrier(Bone bone) const;

  /// Where the joint of `bone` is, given each node's `world` matrix. Its carrier's stands in for a joint that
  /// the rig lacks, but a wrist is always at the forearm's end.
  Vec3 placeOf(Bone bone, std::span<const Mat4> world) const;

  /// The bone that `node` plays or follows. The hips lead whatever hangs from no bone.
  Bone leader(int node) const;

  /// Writes every node's local transform. Allocates nothing.
  void apply(const HumanPose& human, std::span<Transform> pose) const {
    std::memcpy(static_cast<void*>(pose.data()), tPose_.data(), tPose_.size() * sizeof(Transform));
    program_.run(human, pose);
  }

  /// Where the skeleton's bones are, in engine space. Exact even if joints between them are animated.
  BoneFrames readFrames(std::span<const Transform> pose) const;

  /// The same from each node's `world` matrix. Allocates nothing.
  BoneFrames framesIn(std::span<const Mat4> world) const;

  /// Bones that the rig lacks are left unrotated.
  HumanPose read(std::span<const Transform> pose) const;

 private:
  void chooseDrives(const Model& model, std::span<const Vec3> positions, std::span<const int> parents);
  void addPalmDrives(Side side);
  void addTwistDrives(std::span<const Vec3> positions, std::span<const int> parents, Bone bone);
  void addFollowers(std::span<const int> parents);
  void addHandles(std::span<const Vec3> positions, const PerBone<Vec3>& joints);
  void linkDrives();
  void straighten(const Pose& reference, const PerBone<Quat>& straightening);

  Skeleton skeleton_;
  BoneMap bones_;
  Body body_;
  BoneFrame placement_;
  Pose tPose_;
  std::vector<Drive> drives_;
  DriveProgram program_;
  PerBone<int> readFrom_{};    ///< The node whose rotation is the bone's.
  PerBone<Mat3> fromTPose_{};  ///< The inverse of that node's axes in the T-pose, in engine space.
  PerSide<Vec3> wrists_{};     ///< In the space of each forearm's node.
};

}  // namespace gestura::impl::inline body
