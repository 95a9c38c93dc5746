#include "gestura/host_rig.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "api/access.hpp"
#include "api/character_state.hpp"
#include "api/host_avatar.hpp"
#include "api/host_space.hpp"
#include "api/pose_buffers.hpp"

namespace gestura {
namespace impl {

struct HostState {
  HostState(gestura::Rig rig, const Space& space, std::vector<int> order)
      : rig(std::move(rig)), space(space), jointOf(std::move(order)), nodeOf(jointOf.size()) {
    std::vector<int> bound = jointOf;
    for (int node = 0; node < std::ssize(bound); ++node) {
      nodeOf[jointOf[node]] = node;
      while (bound[node] != node) {
        swaps.emplace_back(node, bound[node]);
        std::swap(bound[node], bound[bound[node]]);
      }
    }
  }

  int node(int joint) const {
    if (joint < 0 || joint >= std::ssize(nodeOf))
      throw Error("the rig has no joint " + std::to_string(joint));
    return nodeOf[joint];
  }

  int joint(int node) const { return node < 0 ? node : jointOf[node]; }

  /// In place, so that a pose needs no buffer of ours.
  template <typename Value>
  void toHost(std::span<Value> values) const {
    if (values.empty()) return;
    if (!space.isEngineSpace()) {
      for (Value& value : values.first(jointOf.size())) value = space.toHost(value);
    }
    for (const auto& [a, b] : swaps) std::swap(values[a], values[b]);
  }

  void toEngine(std::span<JointPose> local) const {
    for (auto swap = swaps.rbegin(); swap != swaps.rend(); ++swap)
      std::swap(local[swap->first], local[swap->second]);
    for (JointPose& joint : local.first(jointOf.size())) joint = space.toEngine(joint);
  }

  std::vector<JointPose> inHostTerms(std::vector<JointPose> pose) const {
    toHost<JointPose>(pose);
    return pose;
  }

  CharacterState& checked(const Character& character) const {
    CharacterState& state = *Access::state(character);
    if (&state.performer.repertoire().avatar() != Access::avatar(rig).get())
      throw Error("the character was made from another rig");
    return state;
  }

  /// Throws Error for a short buffer, before anything in one is moved.
  void checkRoom(std::span<JointPose> local, std::span<WorldMatrix> world, std::span<float> face) const {
    const Avatar& avatar = *Access::avatar(rig);
    impl::checkRoom(avatar.model.skeleton, avatar.face.channels().size(), local, world, face);
  }

  gestura::Rig rig;
  HostSpace space;
  std::vector<int> jointOf;                ///< The host's index of each of the rig's nodes.
  std::vector<int> nodeOf;                 ///< The reverse.
  std::vector<std::pair<int, int>> swaps;  ///< Made in turn, they take the rig's order to the host's.
};

}  // namespace impl

HostRig::HostRig(const HostSkeleton& skeleton, const WarningHandler& onWarning) {
  const std::vector<int> order = impl::parentsFirst(skeleton.joints);
  auto avatar = std::make_shared<const impl::Avatar>(impl::hostAvatar(skeleton, order, onWarning));
  state_ = std::make_shared<const impl::HostState>(impl::Access::make<Rig>(avatar), skeleton.space, order);
}

HostRig::HostRig(const Rig& rig, const Space& space) {
  std::vector<int> order(rig.jointCount());
  std::iota(order.begin(), order.end(), 0);
  state_ = std::make_shared<const impl::HostState>(rig, space, std::move(order));
}

const Rig& HostRig::rig() const { return state_->rig; }

int HostRig::jointCount() const { return rig().jointCount(); }

std::string HostRig::jointName(int joint) const { return rig().jointName(state_->node(joint)); }

int HostRig::jointParent(int joint) const { return state_->joint(rig().jointParent(state_->node(joint))); }

int HostRig::jointNode(int joint) const { return rig().jointNode(state_->node(joint)); }

int HostRig::findBone(std::string_view bone) const { return state_->joint(rig().findBone(bone)); }

std::vector<JointPose> HostRig::restPose() const { return state_->inHostTerms(rig().restPose()); }

std::vector<JointPose> HostRig::tPose() const { return state_->inHostTerms(rig().tPose()); }

Position HostRig::target(const Position& point) const { return state_->space.toEngine(point); }

void HostRig::setBase(Character& character, std::span<const JointPose> local) const {
  std::vector<JointPose>& own = state_->checked(character).base;
  own.assign(local.begin(), local.end());
  if (!own.empty()) {
    state_->checkRoom(own, {}, {});
    state_->toEngine(own);
  }
  character.setBase(own);
}

void HostRig::pose(const Character& character, std::span<JointPose> local, std::span<WorldMatrix> world,
                   std::span<float> face) const {
  const impl::CharacterState& posed = state_->checked(character);
  state_->checkRoom(local, world, face);
  if (!posed.maskedNodes.empty()) state_->toEngine(local);
  character.pose(local, world, face);
  state_->toHost(local);
  state_->toHost(world);
}

void HostRig::pose(const Animation& animation, std::size_t frame, std::span<JointPose> local,
                   std::span<WorldMatrix> world, std::span<float> face) const {
  state_->checkRoom(local, world, face);
  animation.pose(frame, local, world, face);
  state_->toHost(local);
  state_->toHost(world);
}

}  // namespace gestura
