#pragma once

#include <span>
#include <vector>

#include "body/model.hpp"

namespace gestura::impl {

/// How many vertices of the skins each node moves, in effect.
std::vector<float> skinWeights(const Model& model);

/// The node that each node should move with. That is its parent, except where the authoring tool held the
/// body together with constraints, which no file keeps: Rigify's deform bones, flat hierarchies, and Biped's
/// twist bones. There are no cycles, but a parent may come after its child.
std::vector<int> anatomicalParents(const Model& model, std::span<const Vec3> positions);

/// Whether following `parents` from `node` reaches `ancestor`. A node does not descend from itself.
bool descendsFrom(std::span<const int> parents, int node, int ancestor);

}  // namespace gestura::impl
