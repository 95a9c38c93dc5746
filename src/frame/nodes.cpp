#include "frame/nodes.hpp"

#include <utility>

namespace gestura::impl::inline frame {

void swellBone(const Rig& rig, Bone bone, float factor, std::span<Transform> pose) {
  // Evenly, because an uneven scale cannot be undone on a child that turns.
  const int node = rig.carrier(bone);
  pose[node].scale *= factor;
  for (int child = node + 1; child < rig.skeleton().size(); ++child) {
    if (rig.skeleton().nodes[child].parent != node) continue;
    pose[child].scale /= factor;
    pose[child].translation /= factor;
  }
}

void returnArms(const HostRoom& room, Goals& goals) {
  const auto chestOf = [](const HumanPose& pose) {
    return pose.rotation[kHips] * pose.rotation[kSpine] * pose.rotation[kChest] * pose.rotation[kUpperChest];
  };
  // A hand on the lap stays there while the torso moves above it.
  const float moved = ease(angleBetween(chestOf(goals.pose), chestOf(room.human)) / (0.5F * kDegree) - 0.02F);
  for (const Side side : kSides) {
    const ArmPose& arm = goals.arms[side];
    const float share = easeBetween(0.85, 0.9999, arm.hosted) * (1 - moved * ease(4 * arm.worldFixed));
    // What places the wrist is let go at once, or it would lag behind the plan and then catch up in a jolt.
    const float placing = share * easeBetween(0.995, 0.9999, arm.hosted);
    if (share == 0) continue;
    for (int bone = onSide(side, kLeftShoulder); bone <= onSide(side, kLeftLittleDistal); ++bone) {
      Quat& rotation = goals.pose.rotation[bone];
      const float part = bone < onSide(side, kLeftHand) ? placing : share;
      rotation =
          part == 1 ? room.human.rotation[bone] : blendByChord(rotation, room.human.rotation[bone], part);
    }
  }
}

GESTURA_HOT void layOverHost(const Rig& rig, HostRoom& room, std::span<Transform> nodes) {
  rig.apply(room.human, room.rebuilt);
  for (std::size_t node = 0; node < nodes.size(); ++node) {
    const Transform& own = room.own[node];
    const Transform& rebuilt = room.rebuilt[node];
    const Transform solved = std::exchange(nodes[node], own);
    if (solved == rebuilt) continue;
    // What the host does with the joints between the humanoid's is in this difference.
    const Quat between = own.rotation * glm::conjugate(rebuilt.rotation);
    constexpr float kRounding = 2e-6F;
    const Quat turn = solved.rotation * glm::conjugate(rebuilt.rotation);
    if (glm::length(Vec3(turn.x, turn.y, turn.z)) > kRounding)
      nodes[node].rotation = glm::normalize(between * solved.rotation);
    const Vec3 shift = solved.translation - rebuilt.translation;
    if (glm::length(shift) > kRounding * glm::length(rebuilt.translation))
      nodes[node].translation += between * shift;
  }
}

}  // namespace gestura::impl::inline frame
