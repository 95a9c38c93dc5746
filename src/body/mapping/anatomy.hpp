#pragma once

#include <span>
#include <vector>

#include "body/mapping/joint_name.hpp"
#include "body/model/model.hpp"

namespace gestura::impl::inline body {

/// How many vertices of the skins each node moves, in effect.
std::vector<float> skinWeights(const Model& model);

/// Whether each node, or one below it, moves a skin or holds a rigid mesh.
std::vector<bool> movesVertices(const Model& model);

/// The nodes that only put a mesh on a joint. Where a mesh hangs from a mesh, their nodes are the joints.
std::vector<bool> meshAttachments(const Model& model);

/// What each node's name suggests, given what the node holds and moves.
std::vector<JointName> jointNames(const Model& model);

/// The node that each node should move with. That is its parent, except where the authoring tool held the
/// body together with constraints, which no file keeps: Rigify's deform bones, flat hierarchies, feet and
/// hands on the root, and Biped's twist bones. There are no cycles, but a parent may come after its child.
std::vector<int> anatomicalParents(const Model& model, std::span<const Vec3> positions,
                                   std::span<const JointName> names);

/// Whether following `parents` from `node` reaches `ancestor`. A node does not descend from itself.
bool descendsFrom(std::span<const int> parents, int node, int ancestor);

}  // namespace gestura::impl::inline body
