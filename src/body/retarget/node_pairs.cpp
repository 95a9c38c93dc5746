#include "body/retarget/node_pairs.hpp"

#include <map>

#include "body/mapping/joint_name.hpp"
#include "body/retarget/retarget.hpp"

namespace gestura::impl::inline body {
namespace {

/// Exporters differ in a name's punctuation.
std::string withoutPunctuation(std::string name) {
  std::erase_if(name, [](char c) { return std::string_view(" _.:/[]").find(c) != std::string_view::npos; });
  return name;
}

/// Namesakes pair up in their order.
std::vector<int> namesakes(const Skeleton& source, const Skeleton& target) {
  std::multimap<std::string, int> unpaired;
  for (int node = 0; node < source.size(); ++node)
    unpaired.emplace(withoutPunctuation(source.label(node)), node);
  std::vector<int> pairs(target.nodes.size(), kNoNode);
  for (int node = 0; node < target.size(); ++node) {
    const auto [first, last] = unpaired.equal_range(withoutPunctuation(target.label(node)));
    if (first == last) continue;
    pairs[node] = first->second;
    unpaired.erase(first);
  }
  return pairs;
}

/// How many letters two names share at their starts and ends.
std::ptrdiff_t likeness(const std::string& a, const std::string& b) {
  return (std::ranges::mismatch(a, b).in1 - a.begin()) +
         (std::mismatch(a.rbegin(), a.rend(), b.rbegin(), b.rend()).first - a.rbegin());
}

}  // namespace

std::optional<std::vector<int>> sameNodes(const Rig& source, const Rig& target) {
  if (!sameProportions(source.body(), target.body())) return std::nullopt;
  const Skeleton& skeleton = target.skeleton();
  std::vector<int> pairs = namesakes(source.skeleton(), skeleton);
  for (const Bone bone : kBones) {
    if (source.bones().has(bone) != target.bones().has(bone)) return std::nullopt;
    int from = source.bones()[bone];
    for (int node = target.bones()[bone]; node != kNoNode; node = skeleton.nodes[node].parent) {
      if (from == kNoNode || pairs[node] != from) return std::nullopt;
      const int parent = skeleton.nodes[node].parent;
      if (parent == kNoNode || node == target.bones()[kHips] ||
          skeleton.isAncestor(parent, target.bones()[kHips]))
        break;
      from = source.skeleton().nodes[from].parent;
    }
  }
  return pairs;
}

std::vector<int> oppositeNodes(const Rig& rig) {
  const Skeleton& skeleton = rig.skeleton();
  const BoneMap& bones = rig.bones();
  std::vector<int> opposites(skeleton.nodes.size(), kNoNode);
  for (const Bone bone : kBones) {
    if (bones.has(bone)) opposites[bones[bone]] = bones[mirrored(bone)];
  }
  // The joints between bones may stand in one place, so only the hierarchy tells them apart.
  const auto parentOf = [&](int node) { return node == kNoNode ? kNoNode : skeleton.nodes[node].parent; };
  for (int node = skeleton.size() - 1; node >= 0; --node) {
    const int parent = parentOf(node);
    if (parent != kNoNode && opposites[parent] == kNoNode) opposites[parent] = parentOf(opposites[node]);
  }

  std::vector<Vec3> places = worldPositions(skeleton, rig.tPose());
  for (Vec3& place : places) place = rig.placement().toLocal(place);
  std::vector<std::optional<Side>> sides;
  sides.reserve(places.size());
  for (const Node& node : skeleton.nodes) sides.push_back(readJointName(node.name).side);
  const std::vector<std::vector<int>> children = skeleton.childLists();
  for (int node = 0; node < skeleton.size(); ++node) {
    const int parent = parentOf(node);
    if (opposites[node] != kNoNode || (parent != kNoNode && opposites[parent] == kNoNode)) continue;
    if (parent == kNoNode || opposites[parent] == parent) opposites[node] = node;
    if (parent == kNoNode) continue;
    const Vec3 offset = mirrored(places[node] - places[parent]);
    float best = 0.02F + 0.25F * glm::length(offset);
    for (const int other : children[opposites[parent]]) {
      if (sides[node] && sides[other] == sides[node]) continue;
      // A millimetre for each letter settles it between joints in one place.
      const float gap =
          glm::distance(places[other] - places[opposites[parent]], offset) -
          0.001F * static_cast<float>(likeness(skeleton.nodes[node].name, skeleton.nodes[other].name));
      if (gap >= best) continue;
      best = gap;
      opposites[node] = other;
    }
  }
  return opposites;
}

}  // namespace gestura::impl::inline body
