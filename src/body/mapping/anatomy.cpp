#include "body/mapping/anatomy.hpp"

#include <limits>
#include <map>
#include <tuple>

#include "body/mapping/extremities.hpp"

namespace gestura::impl::inline body {
namespace {

/// From the pelvis outwards, so that whatever a part hangs from has been joined before it.
constexpr std::array kJoiningOrder{Part::Hips,     Part::Spine,      Part::Neck,     Part::Head,
                                   Part::Clavicle, Part::Shoulder,   Part::UpperArm, Part::LowerArm,
                                   Part::Hand,     Part::Metacarpal, Part::Finger,   Part::UpperLeg,
                                   Part::Leg,      Part::LowerLeg,   Part::Foot,     Part::Toes};

bool isOneOf(Part part, std::initializer_list<Part> parts) { return std::ranges::count(parts, part) > 0; }

bool isBodyPart(const JointName& name) {
  const bool central = isOneOf(name.part, {Part::Hips, Part::Spine, Part::Neck, Part::Head});
  return std::ranges::count(kJoiningOrder, name.part) > 0 && central != name.side.has_value();
}

bool canHangFrom(const JointName& child, const JointName& parent) {
  if (!isBodyPart(parent) || (parent.side && parent.side != child.side)) return false;
  if (child.part == Part::Finger && parent.part == Part::Finger) return child.finger == parent.finger;
  if (child.part == parent.part) return child.part != Part::Metacarpal;
  switch (child.part) {
    case Part::Spine:
      return parent.part == Part::Hips;
    case Part::Neck:
    case Part::Head:
      return isOneOf(parent.part, {Part::Spine, Part::Neck});
    case Part::Clavicle:
    case Part::Shoulder:
    case Part::UpperArm:
      return isOneOf(parent.part, {Part::Spine, Part::Clavicle, Part::Shoulder});
    case Part::LowerArm:
      return isOneOf(parent.part, {Part::UpperArm, Part::Shoulder});
    case Part::Hand:
      return parent.part == Part::LowerArm;
    case Part::Metacarpal:
    case Part::Finger:
      return parent.part == Part::Hand;
    case Part::Leg:
    case Part::LowerLeg:
      return isOneOf(parent.part, {Part::UpperLeg, Part::Leg});
    case Part::Foot:
      return isOneOf(parent.part, {Part::LowerLeg, Part::Leg});
    case Part::Toes:
      return parent.part == Part::Foot;
    default:
      return false;
  }
}

class Grafter {
 public:
  Grafter(const Model& model, std::span<const Vec3> positions, std::span<const JointName> names)
      : model_(model),
        nodes_(model.skeleton.nodes),
        positions_(positions),
        names_(names),
        weights_(skinWeights(model)),
        skinned_(std::ranges::any_of(weights_, [](float weight) { return weight > 0; })) {
    for (const Node& node : nodes_) parents_.push_back(node.parent);
  }

  std::vector<int> graftAll() {
    followDeformTwins();
    attachExtremities(model_, positions_, names_, parents_);
    joinLooseParts();
    moveTwistBones();
    return parents_;
  }

 private:
  int size() const { return static_cast<int>(nodes_.size()); }
  float distance(int a, int b) const { return glm::distance(positions_[a], positions_[b]); }
  bool isWithin(int node, int top) const { return node == top || descendsFrom(parents_, node, top); }

  /// Rigify hangs a deform bone from the ORG twin of the deform bone that it follows.
  void followDeformTwins() {
    std::map<std::string_view, int> deforming;
    for (int node = 0; node < size(); ++node) {
      const std::string_view name = nodes_[node].name;
      if (name.starts_with("DEF-")) deforming.emplace(name.substr(4), node);
    }
    for (int node = 0; node < size() && !deforming.empty(); ++node) {
      if (weights_[node] == 0 && !nodes_[node].name.starts_with("DEF-")) continue;
      for (int above = nodes_[node].parent; above != kNoNode; above = nodes_[above].parent) {
        const std::string_view name = nodes_[above].name;
        if (weights_[above] > 0 || name.starts_with("DEF-")) break;
        const auto twin = name.starts_with("ORG-") ? deforming.find(name.substr(4)) : deforming.end();
        if (twin == deforming.end() || isWithin(twin->second, node)) continue;
        parents_[node] = twin->second;
        break;
      }
    }
  }

  /// It moves skin, or in a model without one has a body part's name, but no part of the body carries it.
  bool isLoose(int node) const {
    if (skinned_ ? weights_[node] == 0 : !isBodyPart(names_[node])) return false;
    for (int above = parents_[node]; above != kNoNode; above = parents_[above]) {
      if (weights_[above] > 0 || isBodyPart(names_[above])) return false;
    }
    return true;
  }

  /// The loose piece of the trunk that is nearest to a loose leg.
  int findPelvis(const std::vector<int>& loose) const {
    const auto leg = std::ranges::find_if(loose, [&](int node) {
      return names_[node].side && isOneOf(names_[node].part, {Part::UpperLeg, Part::Leg});
    });
    int pelvis = kNoNode;
    const auto rank = [&](int node) {
      return std::pair(names_[node].part != Part::Hips, leg == loose.end() ? 0 : distance(node, *leg));
    };
    for (const int node : loose) {
      if (names_[node].side || !isOneOf(names_[node].part, {Part::Hips, Part::Spine})) continue;
      if (pelvis == kNoNode || rank(node) < rank(pelvis)) pelvis = node;
    }
    return pelvis;
  }

  void joinLooseParts() {
    std::vector<int> loose;
    for (int node = 0; node < size(); ++node) {
      if (isLoose(node)) loose.push_back(node);
    }
    pelvis_ = findPelvis(loose);
    // Without a skin, a limb may only seem loose, on a joint whose name says nothing. Not so beside the
    // pelvis.
    const auto isLimb = [&](int node) {
      const bool armByPelvis =
          isOneOf(names_[node].part, {Part::UpperArm, Part::LowerArm}) && parents_[node] == parents_[pelvis_];
      return isBodyPart(names_[node]) && names_[node].side && (skinned_ || armByPelvis);
    };
    constexpr std::ptrdiff_t kMostLoose = 400;  // These bound the search, which is cubic.
    constexpr std::ptrdiff_t kMostParts = 1000;
    if (std::ssize(loose) > kMostLoose || std::ranges::count_if(names_, isBodyPart) > kMostParts) return;
    if (pelvis_ == kNoNode || std::ranges::none_of(loose, isLimb)) return;
    std::erase(loose, pelvis_);
    for (const Part part : kJoiningOrder) {
      while (joinNearest(part, loose)) {
      }
    }
    const std::vector<int> body = joinedParts();
    for (const int node : loose) parents_[node] = nearestBone(node, body);
  }

  std::vector<int> joinedParts() const {
    std::vector<int> body;
    for (int node = 0; node < size(); ++node) {
      if (isBodyPart(names_[node]) && isWithin(node, pelvis_)) body.push_back(node);
    }
    return body;
  }

  bool joinNearest(Part part, std::vector<int>& loose) {
    std::pair<int, int> best{kNoNode, kNoNode};
    float shortest = std::numeric_limits<float>::infinity();
    const bool thigh = isOneOf(part, {Part::UpperLeg, Part::Leg});
    const std::vector<int> body = joinedParts();
    for (const int node : loose) {
      if (names_[node].part != part || !isBodyPart(names_[node])) continue;
      for (const int parent : body) {
        if (!canHangFrom(names_[node], names_[parent]) && !(thigh && parent == pelvis_)) continue;
        // A clavicle is often nearer to the neck's joint than to the chest's.
        if (!names_[parent].side && distance(parent, pelvis_) > distance(node, pelvis_)) continue;
        const bool skipsClavicle = part == Part::UpperArm && !names_[parent].side;
        const float gap = distance(node, parent) * (skipsClavicle ? 3.0F : 1.0F);
        if (gap >= shortest) continue;
        shortest = gap;
        best = {node, parent};
      }
    }
    if (best.first == kNoNode) return false;
    parents_[best.first] = best.second;
    std::erase(loose, best.first);
    return true;
  }

  /// The joint of `body` whose bone passes nearest. The last bone of a chain runs on as far again.
  int nearestBone(int node, const std::vector<int>& body) const {
    const auto gap = [&](int joint) {
      const auto child = std::ranges::find_if(body, [&](int other) {
        return parents_[other] == joint && names_[other].side == names_[joint].side;
      });
      const int above = joint == pelvis_ ? joint : parents_[joint];
      const Vec3 bone = child != body.end() ? positions_[*child] - positions_[joint]
                                            : positions_[joint] - positions_[above];
      const Vec3 offset = positions_[node] - positions_[joint];
      const float along = saturate(glm::dot(offset, bone) / std::max(glm::dot(bone, bone), 1e-12F));
      // The trunk is thicker than a limb.
      return glm::distance(offset, bone * along * 0.98F) * (names_[joint].side ? 2.0F : 1.0F);
    };
    return *std::ranges::min_element(body, {}, gap);
  }

  /// A twist bone that hangs beside the bone it is named after belongs to that bone.
  void moveTwistBones() {
    std::map<std::tuple<int, Part, Side>, int> firstChild;
    for (int node = 0; node < size(); ++node) {
      if (names_[node].side)
        firstChild.try_emplace({parents_[node], names_[node].part, *names_[node].side}, node);
    }
    for (int node = 0; node < size(); ++node) {
      const JointName& name = names_[node];
      if (name.part != Part::Twist || !name.side || name.twists == Part::Unknown) continue;
      const int above = parents_[node];
      if (above != kNoNode && names_[above].part == name.twists) continue;
      const auto bone = firstChild.find({above, name.twists, *name.side});
      if (bone != firstChild.end()) parents_[node] = bone->second;
    }
  }

  const Model& model_;
  const std::vector<Node>& nodes_;
  std::span<const Vec3> positions_;
  std::span<const JointName> names_;
  std::vector<float> weights_;
  bool skinned_;
  std::vector<int> parents_;
  int pelvis_ = kNoNode;
};

}  // namespace

std::vector<float> skinWeights(const Model& model) {
  std::vector<float> weights(model.skeleton.nodes.size());
  for (const Mesh& mesh : model.meshes) {
    for (std::size_t vertex = 0; vertex < mesh.joints.size() && mesh.skin >= 0; ++vertex) {
      for (int k = 0; k < 4; ++k) {
        const float weight = mesh.weights[vertex][k];
        if (weight > 0.01F) weights[model.skins[mesh.skin].joints[mesh.joints[vertex][k]]] += weight;
      }
    }
  }
  return weights;
}

std::vector<bool> movesVertices(const Model& model) {
  const std::vector<float> weights = skinWeights(model);
  std::vector<bool> moves(weights.size());
  for (const Mesh& mesh : model.meshes) {
    if (mesh.node != kNoNode && mesh.skin < 0) moves[mesh.node] = true;
  }
  for (int node = model.skeleton.size() - 1; node >= 0; --node) {
    const int parent = model.skeleton.nodes[node].parent;
    moves[node] = moves[node] || weights[node] > 0;
    if (moves[node] && parent != kNoNode) moves[parent] = true;
  }
  return moves;
}

std::vector<bool> meshAttachments(const Model& model) {
  std::vector<bool> holds(model.skeleton.nodes.size());
  for (const Mesh& mesh : model.meshes) {
    if (mesh.node != kNoNode) holds[mesh.node] = true;
  }
  for (int node = model.skeleton.size() - 1; node >= 0; --node) {
    const int parent = model.skeleton.nodes[node].parent;
    if (parent != kNoNode && holds[parent]) holds[node] = false;
  }
  return holds;
}

std::vector<JointName> jointNames(const Model& model) {
  const std::vector<Node>& nodes = model.skeleton.nodes;
  std::vector<JointName> names;
  names.reserve(nodes.size());
  for (const Node& node : nodes) names.push_back(readJointName(node.name));

  // The node of a skinned mesh, or of a group of them, is named after the mesh and stands anywhere.
  const std::vector<bool> visible = movesVertices(model);
  const std::vector<std::vector<int>> children = model.skeleton.childLists();
  std::vector<bool> holdsSkin(nodes.size());
  for (const Mesh& mesh : model.meshes) {
    if (mesh.node != kNoNode && mesh.skin >= 0) holdsSkin[mesh.node] = true;
  }
  for (std::size_t node = 0; node < nodes.size(); ++node) {
    const bool onlySkins = std::ranges::all_of(children[node], [&](int child) { return holdsSkin[child]; });
    if (!visible[node] && onlySkins && (holdsSkin[node] || !children[node].empty())) names[node] = {};
  }

  // An IK handle that moves the mesh of a hand or foot, where no joint of that name does, is that joint.
  for (const Part part : {Part::Hand, Part::Foot}) {
    for (const Side side : kSides) {
      const auto firstVisible = [&](Part JointName::* field) {
        for (int node = 0; node < model.skeleton.size(); ++node) {
          if (visible[node] && names[node].*field == part && names[node].side == side) return node;
        }
        return kNoNode;
      };
      const int handle = firstVisible(&JointName::handles);
      if (handle == kNoNode || firstVisible(&JointName::part) != kNoNode) continue;
      // Beside a hand that moves nothing, a handle with a mesh is holding a prop.
      const auto isNamedHand = [&](const JointName& name) {
        return name.part == Part::Hand && name.side == side;
      };
      if (part == Part::Foot || std::ranges::none_of(names, isNamedHand)) names[handle] = {part, side};
    }
  }
  return names;
}

std::vector<int> anatomicalParents(const Model& model, std::span<const Vec3> positions,
                                   std::span<const JointName> names) {
  return Grafter(model, positions, names).graftAll();
}

bool descendsFrom(std::span<const int> parents, int node, int ancestor) {
  int above = parents[node];
  while (above != kNoNode && above != ancestor) above = parents[above];
  return above == ancestor;
}

}  // namespace gestura::impl::inline body
