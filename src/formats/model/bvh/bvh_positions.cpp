#include "formats/model/bvh/bvh_positions.hpp"

#include "formats/model/limits.hpp"

namespace gestura::impl::inline formats {
namespace {

/// A joint with position channels.
struct Mover {
  int node;
  Vec3 offset;  ///< Zero on the axes without a channel.
  std::vector<Vec3>* positions;
};

enum class Meaning { kUnknown, kAdd, kReplace };

/// The roots and their only children, such as hips under a reference joint: these travel through the world.
std::vector<bool> travellingNodes(const Skeleton& skeleton) {
  const std::vector<std::vector<int>> children = skeleton.childLists();
  std::vector<bool> travels(skeleton.nodes.size());
  for (int node = 0; node < skeleton.size(); ++node) {
    const int parent = skeleton.nodes[node].parent;
    travels[node] = parent == kNoNode || (travels[parent] && children[parent].size() == 1);
  }
  return travels;
}

/// Bones keep their length, so positions lie near the offsets if they replace them, and near zero if not.
Meaning meaningForLimbs(std::span<const Mover> limbs, std::size_t jointCount) {
  double offsetSquares = 0;
  double projections = 0;
  double lengthProducts = 0;
  for (const Mover& limb : limbs) {
    for (const Vec3& position : *limb.positions) {
      offsetSquares += glm::dot(limb.offset, limb.offset);
      projections += glm::dot(position, limb.offset);
      lengthProducts += glm::length(position) * glm::length(limb.offset);
    }
  }
  if (offsetSquares == 0) return Meaning::kUnknown;
  const bool everyJointMoves = 2 * limbs.size() > jointCount;
  const bool replaces =
      everyJointMoves ? lengthProducts > offsetSquares / 2 : std::abs(projections / offsetSquares - 1) < 0.25;
  return replaces ? Meaning::kReplace : Meaning::kAdd;
}

struct Stance {
  int upAxis = 1;
  float height = 0;
  float lowest = 0;  ///< The lowest joint's place on the up axis, in a typical frame.
};

Stance measureStance(const Skeleton& skeleton, const Clip& clip) {
  constexpr int kSamples = 15;
  Vec3 size(0);
  std::vector<Vec3> lows;
  for (int sample = 0; sample < kSamples; ++sample) {
    const float time = clip.duration * static_cast<float>(sample) / (kSamples - 1);
    const std::vector<Vec3> joints = worldPositions(skeleton, samplePose(skeleton, clip, time));
    Vec3 low = joints[0];
    Vec3 high = joints[0];
    for (const Vec3& joint : joints) {
      if (!isSane(glm::length(joint))) continue;  // The model is refused later.
      low = glm::min(low, joint);
      high = glm::max(high, joint);
    }
    size += (high - low) / float{kSamples};
    lows.push_back(low);
  }
  const int up = size.z > size.y ? 2 : 1;
  std::ranges::sort(lows, {}, [&](const Vec3& low) { return low[up]; });
  return {up, size[up], lows[kSamples / 2][up]};
}

/// `clip` holds the travellers' channel values alone, which is the pose if they replace the offsets.
Meaning meaningForTravellers(std::span<const Mover> travellers, Meaning limbs, const Skeleton& skeleton,
                             const Clip& clip) {
  Vec3 offset(0);
  Vec3 first(0);
  for (const Mover& traveller : travellers) {
    if (traveller.offset == Vec3(0)) continue;
    offset += traveller.offset;
    first += traveller.positions->front();
  }
  const float miss = glm::distance(first, offset);
  if (limbs == Meaning::kReplace || miss < 0.1F * glm::length(offset)) return Meaning::kReplace;
  if (glm::length(first) <= 0.1F * glm::length(offset)) return Meaning::kAdd;
  const Stance stance = measureStance(skeleton, clip);
  const float lift = offset[stance.upAxis];
  if (std::abs(lift) > 0.1F * stance.height) {
    const bool floats = std::abs(stance.lowest + lift) > std::abs(stance.lowest);
    return floats ? Meaning::kReplace : Meaning::kAdd;
  }
  if (limbs == Meaning::kAdd) return Meaning::kAdd;
  return miss < glm::length(first) ? Meaning::kReplace : Meaning::kAdd;
}

void addOffsets(std::span<const Mover> movers, Meaning meaning, const Skeleton& skeleton) {
  for (const Mover& mover : movers) {
    const Vec3 whole = skeleton.nodes[mover.node].rest.translation;
    const Vec3 shift = meaning == Meaning::kReplace ? whole - mover.offset : whole;
    for (Vec3& position : *mover.positions) position += shift;
  }
}

}  // namespace

void resolveBvhPositions(Skeleton& skeleton, Clip& clip, std::span<const Vec3> animatedAxes) {
  const std::vector<bool> travels = travellingNodes(skeleton);
  std::vector<Mover> travellers;
  std::vector<Mover> limbs;
  for (std::size_t i = 0; i < clip.tracks.size(); ++i) {
    NodeTrack& track = clip.tracks[i];
    if (track.translation.values.empty()) continue;
    const Vec3 offset = skeleton.nodes[track.node].rest.translation * animatedAxes[i];
    (travels[track.node] ? travellers : limbs).push_back({track.node, offset, &track.translation.values});
  }
  const Meaning limbMeaning = meaningForLimbs(limbs, clip.tracks.size() - travellers.size());
  addOffsets(limbs, limbMeaning, skeleton);
  addOffsets(travellers, meaningForTravellers(travellers, limbMeaning, skeleton, clip), skeleton);

  // A file without offsets has its bones only in the frames.
  for (const NodeTrack& track : clip.tracks) {
    Node& node = skeleton.nodes[track.node];
    if (node.parent != kNoNode && node.rest.translation == Vec3(0) && !track.translation.values.empty()) {
      node.rest.translation = track.translation.values.front();
    }
  }
}

}  // namespace gestura::impl::inline formats
