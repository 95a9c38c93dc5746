#pragma once

#include <cstring>

#include "body/model/skeleton.hpp"
#include "gestura/rig.hpp"

namespace gestura::impl {

static_assert(sizeof(JointPose) == sizeof(Transform) &&
              offsetof(JointPose, rotation) == offsetof(Transform, rotation) && offsetof(Quat, x) == 0 &&
              sizeof(WorldMatrix) == sizeof(Mat4));

/// Throws Error if one is too short. `world` and `face` may be empty.
inline void checkRoom(const Skeleton& skeleton, std::size_t faceChannels, std::span<JointPose> local,
                      std::span<WorldMatrix> world, std::span<const float> face) {
  const std::size_t count = skeleton.nodes.size();
  if (local.size() < count || (!world.empty() && world.size() < count))
    throw Error("a pose needs room for every joint of the rig");
  if (!face.empty() && face.size() < faceChannels)
    throw Error("a face needs room for every face channel of the rig");
}

/// A caller's room for one pose, which is filled in place.
class PoseBuffers {
 public:
  PoseBuffers(const Skeleton& skeleton, std::size_t faceChannels, std::span<JointPose> local,
              std::span<WorldMatrix> world, std::span<float> face)
      : skeleton_(skeleton), local_(local), world_(world), face_(face) {
    checkRoom(skeleton, faceChannels, local, world, face);
  }

  std::span<Transform> local() const {
    return {reinterpret_cast<Transform*>(local_.data()), skeleton_.nodes.size()};
  }

  /// Empty if the caller wants none.
  std::span<Mat4> world() const {
    return {reinterpret_cast<Mat4*>(world_.data()), world_.empty() ? 0 : skeleton_.nodes.size()};
  }

  std::span<float> face() const { return face_; }

 private:
  const Skeleton& skeleton_;
  std::span<JointPose> local_;
  std::span<WorldMatrix> world_;
  std::span<float> face_;
};

inline std::vector<JointPose> jointPosesOf(const Pose& pose) {
  std::vector<JointPose> joints(pose.size());
  std::memcpy(static_cast<void*>(joints.data()), pose.data(), pose.size() * sizeof(JointPose));
  return joints;
}

}  // namespace gestura::impl
