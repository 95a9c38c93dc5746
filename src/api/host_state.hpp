#pragma once

#include "api/access.hpp"
#include "api/character_state.hpp"
#include "api/host_space.hpp"

namespace gestura::impl {

/// What a HostRig holds.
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
    if (!space.isEngineSpace()) space.toHost(values.first(jointOf.size()));
    for (const auto& [a, b] : swaps) std::swap(values[a], values[b]);
  }

  void toEngine(std::span<JointPose> local) const {
    for (auto swap = swaps.rbegin(); swap != swaps.rend(); ++swap)
      std::swap(local[swap->first], local[swap->second]);
    if (!space.isEngineSpace()) space.toEngine(local.first(jointOf.size()));
  }

  void setBase(Character& character, std::span<const JointPose> local) const {
    std::vector<JointPose>& own = checked(character).base;
    if (local.size() < jointOf.size() || (swaps.empty() && space.isEngineSpace()))
      return character.setBase(local);
    own.resize(jointOf.size());
    for (std::size_t node = 0; node < own.size(); ++node) own[node] = local[jointOf[node]];
    space.toEngine(own);
    character.setBase(own);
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

}  // namespace gestura::impl
