#include "body/mapping/map_humanoid.hpp"

#include <fmt/core.h>

#include "body/mapping/anatomy.hpp"
#include "body/mapping/fingers.hpp"
#include "body/mapping/limbs.hpp"
#include "body/mapping/trunk.hpp"
#include "core/diagnostics.hpp"
#include "core/text.hpp"

namespace gestura::impl::inline body {
namespace {

constexpr std::array kRequired{kHips,          kHead,         kLeftUpperArm,  kLeftLowerArm,
                               kLeftUpperLeg,  kLeftLowerLeg, kLeftFoot,      kRightUpperArm,
                               kRightLowerArm, kRightFoot,    kRightUpperLeg, kRightLowerLeg};

using Corrections = PerBone<std::optional<int>>;

Corrections resolve(const Model& model, const MappingOverride& corrections) {
  std::vector<std::string> labels;
  labels.reserve(model.skeleton.nodes.size());
  for (int node = 0; node < model.skeleton.size(); ++node) labels.push_back(model.skeleton.label(node));
  Corrections nodes;
  for (const Bone bone : kBones) {
    const std::optional<std::string>& label = corrections.bones[bone];
    if (!label) continue;
    const auto found = std::ranges::find(labels, *label);
    if (found == labels.end() && !label->empty()) {
      fail({corrections.file}, fmt::format("{}: {} has no node \"{}\"{}", boneName(bone), model.file, *label,
                                           suggestion(*label, labels)));
    }
    nodes[bone] = found == labels.end() ? kNoNode : static_cast<int>(found - labels.begin());
  }
  return nodes;
}

void correct(BoneMap& bones, const Corrections& corrections) {
  for (const Bone bone : kBones) {
    if (!corrections[bone]) continue;
    std::ranges::replace(bones.nodes, *corrections[bone], kNoNode);
    bones[bone] = *corrections[bone];
  }
}

/// Corrected hands, feet and head also steer the search for everything between them.
void nameCorrected(std::vector<JointName>& names, const Corrections& corrections) {
  for (const auto& [bone, part] : {std::pair(kLeftHand, Part::Hand),
                                   {kRightHand, Part::Hand},
                                   {kLeftFoot, Part::Foot},
                                   {kRightFoot, Part::Foot},
                                   {kHead, Part::Head}}) {
    if (corrections[bone].value_or(kNoNode) == kNoNode) continue;
    const JointName name{part, isSided(bone) ? std::optional(sideOf(bone)) : std::nullopt};
    for (JointName& other : names) {
      if (other.part == part && other.side == name.side) other = {};
    }
    names[*corrections[bone]] = name;
  }
}

Vec3 leftward(const JointTree& tree, const PerSide<Limb>& pair) {
  return tree[pair[kLeft].upper].position - tree[pair[kRight].upper].position;
}

/// The way the feet point, if they have joints that show it.
std::optional<Vec3> toeDirection(const JointTree& tree, const PerSide<Limb>& legs, Vec3 up) {
  Vec3 sum(0);
  for (const Limb& leg : legs) {
    Vec3 farthest(0);
    for (const int node : tree.longestPath(leg.end)) {
      const Vec3 level = across(tree[node].position - tree[leg.end].position, up);
      if (glm::length(level) > glm::length(farthest)) farthest = level;
    }
    sum += farthest;
  }
  sum = across(sum, unitOr(across(leftward(tree, legs), up), kX));
  if (glm::length(sum) < 0.1F * tree.distance(legs[kLeft].upper, legs[kLeft].end)) return std::nullopt;
  return glm::normalize(sum);
}

/// Knees bend forwards and elbows back. A straight figure is taken to face +Z, or -Y if Z is up.
Vec3 guessForward(const JointTree& tree, const Limbs& limbs, Vec3 up) {
  const auto bend = [&](const Limb& limb) {
    if (limb.end == kNoNode) return Vec3(0);
    const Vec3 root = tree[limb.upper].position;
    const Vec3 span = tree[limb.end].position - root;
    return across(tree[limb.lower].position - root, unitOr(span, up)) / glm::length(span);
  };
  Vec3 sum = 0.02F * (std::abs(up.z) > 0.7F ? -kY : kZ);
  for (const Side side : kSides) sum += bend(limbs.legs[side]) - bend(limbs.arms[side]);
  return sum;
}

void sortSides(const JointTree& tree, Vec3 up, Limbs& limbs, std::vector<std::string>& doubts) {
  const std::optional<Vec3> toes = toeDirection(tree, limbs.legs, up);
  if (limbs.named && !toes) return;
  const Vec3 left = glm::cross(up, toes.value_or(guessForward(tree, limbs, up)));
  if (!toes) doubts.emplace_back("the feet do not show which way it faces, so left and right are a guess");
  if (limbs.named && glm::dot(leftward(tree, limbs.legs), left) < 0) {
    doubts.emplace_back(
        "the joints named left are on its right, judging by the feet; the sides were swapped");
  } else if (limbs.named) {
    return;
  }
  for (PerSide<Limb>* pair : {&limbs.arms, &limbs.legs}) {
    if (glm::dot(leftward(tree, *pair), left) < 0) std::swap((*pair)[kLeft], (*pair)[kRight]);
  }
}

int findToes(const JointTree& tree, int foot) {
  const Chain& below = tree[foot].children;
  const auto carriesToes = [&](int child) { return !tree[child].children.empty(); };
  if (std::ranges::count_if(below, carriesToes) > 2) return kNoNode;  // Separate toes.
  const Chain path = tree.longestPath(foot);
  const auto named = std::ranges::find(path, Part::Toes, [&](int node) { return tree[node].name.part; });
  if (named != path.end()) return *named;
  return path.size() > 1 && !tree[path[1]].tip && tree.distance(foot, path[1]) > 0 ? path[1] : kNoNode;
}

int findClavicle(const JointTree& tree, const Limb& arm, Side side) {
  if (arm.girdle != kNoNode) return tree.distance(arm.girdle, arm.upper) > 0 ? arm.girdle : kNoNode;
  // Some exporters hang the clavicle and the arm side by side.
  for (int node = 0; node < tree.size(); ++node) {
    const JointName& name = tree[node].name;
    const bool named = (name.part == Part::Clavicle || name.part == Part::Shoulder) && name.side == side;
    if (named && tree[node].weighted && node != arm.upper && tree.parent(node) == tree.parent(arm.upper) &&
        tree.distance(node, arm.upper) > 0.2F * tree.distance(arm.upper, arm.lower)) {
      return node;
    }
  }
  return kNoNode;
}

Mapping search(const Model& model, const Pose& pose, const Corrections& corrections) {
  std::vector<JointName> names = jointNames(model);
  nameCorrected(names, corrections);
  const JointTree tree(model, pose, names);
  std::optional<Limbs> limbs = findLimbs(tree);
  if (!limbs) return {.method = "the mapping file"};
  Mapping mapping{.method = limbs->named ? "names and topology" : "topology"};
  if (!limbs->named)
    mapping.doubts.emplace_back("the joints' names say too little, so the roles follow from shape alone");

  Vec3 up(0);
  for (const Side side : kSides)
    up += tree[limbs->arms[side].upper].position - tree[limbs->legs[side].upper].position;
  up = unitOr(up, kY);
  const bool sidesGiven = corrections[kLeftHand] && corrections[kLeftFoot] && limbs->named;
  if (!sidesGiven) sortSides(tree, up, *limbs, mapping.doubts);

  BoneMap& bones = mapping.bones;
  for (const Side side : kSides) {
    const Limb& arm = limbs->arms[side];
    const Limb& leg = limbs->legs[side];
    for (const auto& [bone, node] : {std::pair(kLeftShoulder, findClavicle(tree, arm, side)),
                                     {kLeftUpperArm, arm.upper},
                                     {kLeftLowerArm, arm.lower},
                                     {kLeftHand, arm.end},
                                     {kLeftUpperLeg, leg.upper},
                                     {kLeftLowerLeg, leg.lower},
                                     {kLeftFoot, leg.end},
                                     {kLeftToes, findToes(tree, leg.end)}}) {
      bones[onSide(side, bone)] = node;
    }
    mapFingers(tree, side, bones);
  }
  mapTrunk(tree, up, bones);
  for (int& node : bones.nodes) node = node == kNoNode ? kNoNode : tree[node].node;
  return mapping;
}

/// Whether a skin moves with some joint from the hips to the chest.
bool skinsTrunk(std::span<const float> weights, const BoneMap& bones) {
  const auto isWeighted = [&](int node) { return node != kNoNode && weights[node] > 0; };
  return std::ranges::any_of(std::span(bones.nodes).first(kNeck), isWeighted);
}

/// A skin tells the body from the controls round it, but only if it covers the body. One that covers no
/// more than the hands or the face of a figure of rigid parts is left out of the search.
Mapping searchWithOrWithoutSkin(const Model& model, const Pose& pose, const Corrections& corrections) {
  const auto isWhole = [](const Mapping& mapping) {
    return std::ranges::all_of(kRequired, [&](Bone bone) { return mapping.bones.has(bone); });
  };
  Mapping skinned = search(model, pose, corrections);
  if (model.skins.empty() || (isWhole(skinned) && skinsTrunk(skinWeights(model), skinned.bones)))
    return skinned;
  Model unweighted{.skeleton = model.skeleton};
  for (const Mesh& mesh : model.meshes) unweighted.meshes.push_back({.node = mesh.node, .skin = mesh.skin});
  Mapping bare = search(unweighted, pose, corrections);
  return isWhole(bare) ? bare : skinned;
}

/// A node can follow one bone only.
BoneMap withoutRepeats(BoneMap bones) {
  for (auto node = bones.nodes.begin(); node != bones.nodes.end(); ++node)
    std::replace(node + 1, bones.nodes.end(), *node, kNoNode);
  return bones;
}

void noteGaps(Mapping& mapping) {
  const BoneMap& bones = mapping.bones;
  if (!bones.has(kSpine)) mapping.doubts.emplace_back("no spine: the torso cannot bend");
  if (!bones.has(kNeck)) mapping.doubts.emplace_back("no neck: the head takes its turn");
  if (!bones.has(kLeftShoulder) || !bones.has(kRightShoulder)) {
    mapping.doubts.emplace_back("no clavicles: the shoulders cannot rise");
  }
  if (!bones.has(kLeftHand) || !bones.has(kRightHand)) {
    mapping.doubts.emplace_back("no hand joint: the forearm's end is the wrist");
  }
  for (const Side side : kSides) {
    int fingers = 0;
    for (int finger = 0; finger < kFingerCount; ++finger) {
      fingers += bones.has(fingerBone(side, finger, 0)) || bones.has(fingerBone(side, finger, 1)) ? 1 : 0;
    }
    if (fingers == kFingerCount) continue;
    mapping.doubts.push_back(fmt::format("the {} hand has {} of 5 fingers{}",
                                         side == kLeft ? "left" : "right", fingers,
                                         fingers < 2 ? ": its palm is taken to face down in a T-pose" : ""));
  }
}

}  // namespace

Mapping mapHumanoid(const Model& model, const Pose& pose, const MappingOverride& corrections) {
  const Corrections nodes = resolve(model, corrections);
  Mapping mapping = model.declaredBones ? Mapping{withoutRepeats(*model.declaredBones), "VRM metadata"}
                                        : searchWithOrWithoutSkin(model, pose, nodes);
  correct(mapping.bones, nodes);

  std::vector<std::string> missing;
  for (const Bone bone : kRequired) {
    if (!mapping.bones.has(bone)) missing.emplace_back(boneName(bone));
  }
  if (!missing.empty()) {
    const std::string lack =
        missing.size() > 8 ? "found no two arms and two legs" : "found no " + joined(missing);
    fail({model.file},
         fmt::format("not recognised as a humanoid: {} among its {} nodes. If it is one, name its hands, "
                     "feet and head in a mapping file (--mapping)",
                     lack, model.skeleton.size()));
  }
  noteGaps(mapping);
  return mapping;
}

}  // namespace gestura::impl::inline body
