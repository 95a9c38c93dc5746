#include "body/mapping/limbs.hpp"

#include <limits>

namespace gestura::impl::inline body {
namespace {

enum class LimbKind : std::uint8_t { Arm, Leg };

/// Two paths that leave `fork`.
struct BranchPair {
  int fork = kNoNode;
  PerSide<Chain> paths;
  float length = 0;
};

constexpr std::size_t kLongestLimbPath = 24;  ///< Joints. Bounds the search, which is cubic.
constexpr std::size_t kFarthestTwin = 500;    ///< Siblings apart. Bounds the search, which is quadratic.

float pathLength(const JointTree& tree, const Chain& path, std::size_t from, std::size_t to) {
  float length = 0;
  for (std::size_t i = from; i < to; ++i) length += tree.distance(path[i], path[i + 1]);
  return length;
}

/// How well a joint's name suits the first, middle or last joint of a limb.
float nameScore(const JointTree& tree, int node, LimbKind kind, int role) {
  static constexpr Part kExact[2][3] = {{Part::UpperArm, Part::LowerArm, Part::Hand},
                                        {Part::UpperLeg, Part::LowerLeg, Part::Foot}};
  const Part part = tree[node].name.part;
  const bool continues = tree.parent(node) != kNoNode && tree[tree.parent(node)].name.part == part;
  if (part == Part::Twist || part == Part::Finger || part == Part::Toes || part == Part::Clavicle) return -3;
  if (part == kExact[static_cast<int>(kind)][role]) return continues && role < 2 ? 1 : 3;
  if ((part == Part::Shoulder && role == 0) || (part == Part::Leg && role < 2)) return 1;
  return 0;
}

int longChildren(const JointTree& tree, int node) {
  return static_cast<int>(
      std::ranges::count_if(tree[node].children, [&](int child) { return tree[child].reach > 0; }));
}

/// The angle by which `path` turns at one of its inner joints.
float kinkAt(const JointTree& tree, const Chain& path, std::size_t i) {
  const Vec3 here = tree[path[i]].position;
  const Vec3 before = here - tree[path[i - 1]].position;
  const Vec3 after = tree[path[i + 1]].position - here;
  const bool coincides = std::min(glm::length(before), glm::length(after)) < 0.02F * tree[path[0]].reach;
  return coincides ? 0 : angleBetween(before, after);
}

/// How much three joints of `path` look like a limb. The weights only rank the choices within one path.
float shapeScore(const JointTree& tree, const Chain& path, Vec3 centre, LimbKind kind,
                 std::array<std::size_t, 3> at) {
  const auto [upper, lower, end] = at;
  const float first = tree.distance(path[upper], path[lower]);
  const float second = tree.distance(path[lower], path[end]);
  if (first <= 0 || second <= 0) return -std::numeric_limits<float>::infinity();
  const float length = first + second;
  const bool arm = kind == LimbKind::Arm;
  const float offset = glm::distance(tree[path[upper]].position, centre) / length;

  float score = -4 * std::abs(std::log(first / second / (arm ? 1.1F : 1.0F)));
  score -= 5 * std::abs(offset - (arm ? 0.33F : 0.15F)) + (offset < 0.02F ? 3.0F : 0.0F);
  score -= 10 * (pathLength(tree, path, upper, end) / length - 1);
  score -= 6 * std::max(0.0F, tree[path[end]].reach / length - 0.45F);
  score -= 4 * std::max(0.0F, pathLength(tree, path, 0, upper) / length - 0.45F);
  // A joint within a bone lies in line with it.
  for (std::size_t i = upper + 1; i < end; ++i) score -= i == lower ? 0 : 2 * kinkAt(tree, path, i);
  // Of two joints at the elbow or knee, the first ends the twist of the bone above.
  if (tree.distance(path[lower], path[lower + 1]) < 1e-3F * length) score -= 0.1F;
  if (tree[path[end]].tip) score -= 1;
  if (!arm) return score;
  // The fingers fan out from the wrist, or from a joint just inside the palm.
  const int next = path[std::min(end + 1, path.size() - 1)];
  const float gap = tree.distance(path[end], next) / length;
  if (gap > 0.005F && gap < 0.06F && tree[next].children.size() >= 3)
    score += 2;
  else if (tree[path[end]].children.size() >= 3)
    score += 1.5F;
  for (std::size_t i = lower + 1; i < end; ++i) {
    const bool carriesThumb =
        longChildren(tree, path[i]) >= 2 && tree.distance(path[i], path[end]) < 0.25F * length;
    if (carriesThumb || tree[path[i]].children.size() >= 4) score -= 3;
  }
  return score;
}

Limb pickJoints(const JointTree& tree, const BranchPair& pair, Side side, LimbKind kind) {
  const Chain& path = pair.paths[side];
  const Chain& other = pair.paths[opposite(side)];
  const std::size_t count = std::min(path.size(), kLongestLimbPath);
  Limb best;
  float bestScore = -std::numeric_limits<float>::infinity();
  for (std::size_t upper = 0; upper < count; ++upper) {
    const Vec3 centre =
        (tree[path[upper]].position + tree[other[std::min(upper, other.size() - 1)]].position) / 2.0F;
    for (std::size_t lower = upper + 1; lower < count; ++lower) {
      for (std::size_t end = lower + 1; end < count; ++end) {
        const float score = shapeScore(tree, path, centre, kind, {upper, lower, end}) +
                            nameScore(tree, path[upper], kind, 0) + nameScore(tree, path[lower], kind, 1) +
                            nameScore(tree, path[end], kind, 2);
        if (score <= bestScore) continue;
        bestScore = score;
        best = {upper > 0 ? path[0] : kNoNode, path[upper], path[lower], path[end]};
      }
    }
  }
  return best;
}

/// Whether the joint that was picked as the wrist is one of the fingers that fan out from the forearm.
bool endsInFinger(const JointTree& tree, const Limb& arm) {
  const Part part = tree[arm.end].name.part;
  if (part == Part::Hand || longChildren(tree, arm.end) >= 2) return false;
  if (part == Part::Finger) return true;
  const float length = tree.distance(arm.lower, arm.end);
  const auto isDigit = [&](int node) {
    const Part named = tree[node].name.part;
    return named != Part::Twist && (named == Part::Finger || tree[node].reach > 0) &&
           tree.distance(arm.lower, node) > 0.6F * length;
  };
  // Beside a thumb alone, it is a mitten.
  return std::ranges::count_if(tree[tree.parent(arm.end)].children, isDigit) >=
         (part == Part::Metacarpal ? 2 : 3);
}

/// The arm has no `end` if the rig has no hand joint.
Limb pickArm(const JointTree& tree, const BranchPair& pair, Side side) {
  Limb arm = pickJoints(tree, pair, side, LimbKind::Arm);
  const Chain& path = pair.paths[side];
  const auto partOf = [&](int node) { return tree[node].name.part; };
  const auto forearm = std::ranges::find(path, Part::LowerArm, partOf);
  const bool stopsShort = arm.end == kNoNode || (forearm != path.end() && arm.end == *forearm) ||
                          (partOf(arm.end) == Part::Twist && tree[arm.end].children.empty());
  if (stopsShort && forearm != path.end() && forearm != path.begin()) {
    const auto upper = std::ranges::find(path.begin(), forearm - 1, Part::UpperArm, partOf);
    return {upper != path.begin() ? path[0] : kNoNode, *upper, *forearm};
  }
  if (arm.end != kNoNode && endsInFinger(tree, arm)) arm.end = kNoNode;
  return arm;
}

std::optional<BranchPair> namedPair(const JointTree& tree, Part extremity) {
  PerSide<int> ends{kNoNode, kNoNode};
  const auto rank = [&](int node) { return std::pair(tree[node].weighted, tree[node].reach); };
  for (int node = 0; node < tree.size(); ++node) {
    const JointName& name = tree[node].name;
    if (!tree[node].usable || name.part != extremity || !name.side) continue;
    const int above = tree.parent(node);
    if (above == kNoNode || tree.parent(above) == kNoNode) continue;
    int& end = ends[*name.side];
    if (end == kNoNode || rank(node) > rank(end)) end = node;
  }
  if (ends[kLeft] == kNoNode || ends[kRight] == kNoNode) return std::nullopt;
  BranchPair pair{.fork = tree.commonAncestor(ends[kLeft], ends[kRight])};
  for (const Side side : kSides) {
    pair.paths[side] = tree.pathBetween(pair.fork, tree.longestPath(ends[side]).back());
    if (pair.paths[side].size() < (extremity == Part::LowerArm ? 2U : 3U)) return std::nullopt;
  }
  return pair;
}

bool areTwins(const JointTree& tree, const Chain& a, const Chain& b, float length) {
  const std::size_t shared = std::min(a.size(), b.size());
  if (shared < 3 || std::abs(tree[a[0]].reach - tree[b[0]].reach) > 0.2F * length) return false;
  float mismatch = 0;
  for (std::size_t i = 0; i + 1 < shared; ++i) {
    mismatch += std::abs(tree.distance(a[i], a[i + 1]) - tree.distance(b[i], b[i + 1]));
  }
  return mismatch < 0.12F * length;
}

/// Best first. Long bones count for more than many short ones, so that a limb outranks hair or a skirt.
std::vector<BranchPair> twinBranches(const JointTree& tree) {
  std::vector<BranchPair> pairs;
  for (int fork = 0; fork < tree.size(); ++fork) {
    std::vector<Chain> paths;
    for (const int child : tree[fork].children) {
      if (tree[fork].children.size() > 1 && tree[child].reach > 0) paths.push_back(tree.longestPath(child));
    }
    for (std::size_t i = 0; i < paths.size(); ++i) {
      for (std::size_t j = i + 1; j < std::min(paths.size(), i + kFarthestTwin); ++j) {
        const float reach = tree[paths[i][0]].reach;
        if (!areTwins(tree, paths[i], paths[j], reach)) continue;
        float squares = 0;
        for (std::size_t k = 0; k + 1 < paths[i].size(); ++k) {
          squares += std::pow(tree.distance(paths[i][k], paths[i][k + 1]), 2.0F);
        }
        const bool movesSkin = std::ranges::any_of(paths[i], [&](int node) { return tree[node].weighted; });
        pairs.push_back(
            {fork, {paths[i], paths[j]}, (reach + 2 * std::sqrt(squares)) * (movesSkin ? 1.0F : 0.5F)});
        break;
      }
    }
  }
  std::ranges::stable_sort(pairs, std::greater(), &BranchPair::length);
  return pairs;
}

bool hasFingers(const JointTree& tree, const Chain& path) {
  return std::any_of(path.begin() + 2, path.end(), [&](int node) {
    return longChildren(tree, node) >= 2 && tree[node].reach < 0.4F * tree[path[0]].reach;
  });
}

/// How much two pairs look like the arms and legs of one body; 0 if they cannot be.
float bodyScore(const JointTree& tree, const BranchPair& arms, const BranchPair& legs) {
  const auto inside = [&](const BranchPair& inner, const BranchPair& outer) {
    return std::ranges::any_of(outer.paths,
                               [&](const Chain& path) { return tree.isAtOrBelow(inner.fork, path[0]); });
  };
  const int trunk = tree.commonAncestor(arms.fork, legs.fork);
  if (trunk == kNoNode || arms.fork == legs.fork || inside(arms, legs) || inside(legs, arms)) return 0;
  const auto middle = [&](int left, int right) {
    return (tree[left].position + tree[right].position) / 2.0F;
  };
  const Vec3 pelvis = middle(legs.paths[kLeft][0], legs.paths[kRight][0]);
  const Vec3 torso = middle(arms.paths[kLeft][0], arms.paths[kRight][0]) - pelvis;
  // The hierarchy starts at the pelvis, so the arms are the pair that forks farther along it.
  const float depth = tree.distance(arms.fork, trunk);
  if (depth <= tree.distance(legs.fork, trunk) || depth < 0.1F * glm::length(torso)) return 0;
  const float legReach = tree[legs.paths[kLeft][0]].reach;
  if (std::min(tree[arms.paths[kLeft][0]].reach, legReach) < 0.3F * glm::length(torso)) return 0;
  // Wings may be longer than either, but have no fingers and do not carry the body.
  const Vec3 stance = pelvis - middle(legs.paths[kLeft].back(), legs.paths[kRight].back());
  const float carrying = std::max(0.0F, glm::dot(stance, unitOr(torso, kY))) / legReach;
  const float longest = 5 * glm::length(torso);
  return std::min(arms.length, longest) * (hasFingers(tree, arms.paths[kLeft]) ? 2.0F : 1.0F) +
         std::min(legs.length, longest) * (1 + carrying);
}

/// Arms first, then legs.
std::optional<std::pair<BranchPair, BranchPair>> unnamedPairs(const JointTree& tree) {
  constexpr std::size_t kMostPairs = 24;
  std::vector<BranchPair> pairs = twinBranches(tree);
  pairs.resize(std::min(pairs.size(), kMostPairs));
  std::optional<std::pair<BranchPair, BranchPair>> best;
  float bestScore = 0;
  for (const BranchPair& arms : pairs) {
    for (const BranchPair& legs : pairs) {
      const float score = bodyScore(tree, arms, legs);
      if (score <= bestScore) continue;
      bestScore = score;
      best = {arms, legs};
    }
  }
  return best;
}

}  // namespace

std::optional<Limbs> findLimbs(const JointTree& tree) {
  std::optional<BranchPair> arms = namedPair(tree, Part::Hand);
  if (!arms) arms = namedPair(tree, Part::LowerArm);
  std::optional<BranchPair> legs = namedPair(tree, Part::Foot);
  Limbs limbs{.named = arms && legs};
  if (!limbs.named) {
    const auto pairs = unnamedPairs(tree);
    if (!pairs) return std::nullopt;
    std::tie(arms, legs) = *pairs;
  }
  for (const Side side : kSides) {
    limbs.arms[side] = pickArm(tree, *arms, side);
    limbs.legs[side] = pickJoints(tree, *legs, side, LimbKind::Leg);
    if (limbs.arms[side].lower == kNoNode || limbs.legs[side].end == kNoNode) return std::nullopt;
  }
  return limbs;
}

}  // namespace gestura::impl::inline body
