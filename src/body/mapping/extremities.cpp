#include "body/mapping/extremities.hpp"

#include <limits>

#include "body/mapping/anatomy.hpp"

namespace gestura::impl::inline body {
namespace {

bool isLowerLimb(Part part, Part extremity) {
  return extremity == Part::Hand ? part == Part::LowerArm : part == Part::LowerLeg || part == Part::Leg;
}

bool isLimb(Part part, Part extremity) {
  return isLowerLimb(part, extremity) || part == (extremity == Part::Hand ? Part::UpperArm : Part::UpperLeg);
}

class ExtremityAttacher {
 public:
  ExtremityAttacher(const Model& model, std::span<const Vec3> positions, std::span<const JointName> names,
                    std::vector<int>& parents)
      : skeleton_(model.skeleton),
        positions_(positions),
        names_(names),
        parents_(parents),
        weights_(skinWeights(model)),
        visible_(movesVertices(model)),
        attachment_(meshAttachments(model)) {}

  /// False if the names do not tell which limb ends in it.
  bool attachNamed(Part part, Side side) {
    int end = kNoNode;
    const auto rank = [&](int node) { return std::pair<bool, bool>(visible_[node], isOnLimb(node)); };
    for (int node = 0; node < size(); ++node) {
      if (names_[node].part == part && names_[node].side == side &&
          (end == kNoNode || rank(node) > rank(end)))
        end = node;
    }
    if (end == kNoNode || isOnLimb(end)) return end != kNoNode;

    int lower = kNoNode;
    std::pair best(false, -std::numeric_limits<float>::infinity());
    for (int node = 0; node < size(); ++node) {
      if (!isLowerLimb(names_[node].part, part) || names_[node].side != side || attachment_[node]) continue;
      if (parents_[node] == kNoNode || names_[parents_[node]].side != side ||
          descendsFrom(parents_, node, end))
        continue;
      // The two bones of a limb are about as long.
      const float mismatch = std::abs(std::log(distance(node, end) / distance(node, parents_[node])));
      const std::pair<bool, float> score(visible_[node], -mismatch);
      if (!(mismatch < 1.2F) || score <= best) continue;
      best = score;
      lower = node;
    }
    if (lower != kNoNode) parents_[end] = lower;
    return lower != kNoNode;
  }

  /// Finds pairs of short branches of the root that start where two long bones end.
  void attachByShape() {
    measure();
    std::vector<int> lowerJoints;
    for (int node = 0; node < size(); ++node) {
      if (endsBareLimb(node)) lowerJoints.push_back(node);
    }
    constexpr std::size_t kMostLimbs = 200;  // Bounds the search, which is cubic.
    if (lowerJoints.size() > kMostLimbs) return;
    std::vector<std::pair<int, int>> found;
    for (const int lower : lowerJoints) {
      if (const int end = extremityAt(lower); end != kNoNode) found.emplace_back(end, lower);
    }
    for (const auto& [end, lower] : found) {
      const auto isTwin = [&, one = end](const std::pair<int, int>& other) {
        return other.first != one && rootOf(other.first) == rootOf(one);
      };
      if (std::ranges::any_of(found, isTwin) && !descendsFrom(parents_, lower, end)) parents_[end] = lower;
    }
  }

 private:
  int size() const { return skeleton_.size(); }
  int parent(int node) const { return skeleton_.nodes[node].parent; }
  float distance(int a, int b) const { return glm::distance(positions_[a], positions_[b]); }

  bool isOnLimb(int end) const {
    for (int above = parents_[end]; above != kNoNode; above = parents_[above]) {
      if (names_[above].side && isLimb(names_[above].part, names_[end].part)) return true;
    }
    return false;
  }

  /// What a node hangs from, past any controls.
  int rootOf(int node) const {
    node = parent(node);
    while (node != kNoNode && names_[node].part == Part::Control) node = parent(node);
    return node;
  }

  void measure() {
    children_.resize(size());
    reach_.resize(size());
    Vec3 low(std::numeric_limits<float>::infinity());
    Vec3 high = -low;
    for (int node = size() - 1; node >= 0; --node) {
      if (attachment_[node] || parent(node) == kNoNode) continue;
      low = glm::min(low, positions_[node]);
      high = glm::max(high, positions_[node]);
      children_[parent(node)].push_back(node);
      reach_[parent(node)] = std::max(reach_[parent(node)], reach_[node] + distance(node, parent(node)));
    }
    shortestLimbBone_ = 0.05F * glm::distance(low, high);
  }

  /// Whether `node` could be a knee or an elbow that has at most a tip below it.
  bool endsBareLimb(int node) const {
    if (attachment_[node] || parent(node) == kNoNode || names_[node].part == Part::Control) return false;
    const float upper = distance(node, parent(node));
    if (!(upper > shortestLimbBone_) || children_[node].size() > 1) return false;
    if (children_[node].empty()) return true;
    const int tip = children_[node].front();
    return children_[tip].empty() && !visible_[tip] && reach_[node] > upper / 2 && reach_[node] < 2 * upper;
  }

  int extremityAt(int lower) const {
    const int upper = parent(lower);
    const bool hasTip = !children_[lower].empty();
    const Vec3 goal =
        hasTip ? positions_[children_[lower].front()] : 2.0F * positions_[lower] - positions_[upper];
    const float length = glm::distance(goal, positions_[lower]);
    int end = kNoNode;
    float nearest = (hasTip ? 0.25F : 0.35F) * length;
    for (int node = 0; node < size(); ++node) {
      const float gap = glm::distance(positions_[node], goal);
      const Part part = names_[node].part;
      const bool named = part == Part::Foot || part == Part::Hand;
      const bool carries = part == Part::Unknown && (visible_[node] || !children_[node].empty());
      if (!(gap < nearest) || !(named || carries) || attachment_[node] || reach_[node] > length) continue;
      // The root of a rig moves no skin, and is above the joint that the limb hangs from.
      const int root = rootOf(node);
      if (parents_[node] != parent(node) || parent(upper) == kNoNode) continue;
      if (root != kNoNode && (weights_[root] > 0 || !skeleton_.isAncestor(root, parent(upper)))) continue;
      nearest = gap;
      end = node;
    }
    return end;
  }

  const Skeleton& skeleton_;
  std::span<const Vec3> positions_;
  std::span<const JointName> names_;
  std::vector<int>& parents_;
  std::vector<float> weights_;
  std::vector<bool> visible_;
  std::vector<bool> attachment_;
  std::vector<std::vector<int>> children_;  ///< Without attachments.
  std::vector<float> reach_;                ///< Length of the longest path down from each node.
  float shortestLimbBone_ = 0;
};

}  // namespace

void attachExtremities(const Model& model, std::span<const Vec3> positions, std::span<const JointName> names,
                       std::vector<int>& parents) {
  ExtremityAttacher attacher(model, positions, names, parents);
  bool allNamed = true;
  for (const Part part : {Part::Foot, Part::Hand}) {
    for (const Side side : kSides) allNamed = attacher.attachNamed(part, side) && allNamed;
  }
  if (!allNamed) attacher.attachByShape();
}

}  // namespace gestura::impl::inline body
