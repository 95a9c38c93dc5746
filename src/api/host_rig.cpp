#include "gestura/host_rig.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "api/host_avatar.hpp"
#include "api/host_state.hpp"

namespace gestura {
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

Placement HostRig::toScene(const Placement& placement) const {
  return {target(placement.position), state_->space.turnOf(placement.heading)};
}

Placement HostRig::fromScene(const Placement& placement) const {
  JointPose point{placement.position};
  state_->space.toHost(std::span(&point, 1));
  return {point.translation, state_->space.turnOf(placement.heading)};
}

void HostRig::setBase(Character& character, std::span<const JointPose> local) const {
  state_->setBase(character, local);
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
