#include "body/mapping/trunk.hpp"

namespace gestura::impl::inline body {
namespace {

class TrunkMapper {
 public:
  TrunkMapper(const JointTree& tree, Vec3 up, BoneMap& bones)
      : tree_(tree),
        up_(up),
        bones_(bones),
        shoulders_(midpoint(kLeftUpperArm)),
        pelvis_(midpoint(kLeftUpperLeg)),
        torsoLength_(glm::distance(shoulders_, pelvis_)),
        armFork_(tree.commonAncestor(bones[kLeftUpperArm], bones[kRightUpperArm])) {}

  void map() {
    int head = namedHead();
    const int top = head != kNoNode ? head : highestCentralJoint();
    if (top == kNoNode) return;
    bones_[kHips] = findHips(top);
    if (bones_[kHips] == kNoNode) return;
    Chain column = tree_.pathBetween(tree_.commonAncestor(bones_[kHips], top), top);
    if (column.empty()) return;
    if (head == kNoNode) head = headAmong(column);
    bones_[kHead] = head;
    column.erase(std::ranges::find(column, head), column.end());

    const auto neck = findNeck(column);
    if (neck != column.end()) bones_[kNeck] = *neck;
    column.erase(neck, column.end());
    mapSpine(column);
    mapFace();
  }

 private:
  Vec3 midpoint(Bone left) const {
    return (tree_[bones_[left]].position + tree_[bones_[mirrored(left)]].position) / 2.0F;
  }

  /// In torso lengths above the shoulders.
  float height(int node) const { return glm::dot(tree_[node].position - shoulders_, up_) / torsoLength_; }

  bool inLimb(int node) const {
    return std::ranges::any_of(std::array{kLeftUpperArm, kRightUpperArm, kLeftUpperLeg, kRightUpperLeg},
                               [&](Bone limb) { return tree_.isAtOrBelow(node, bones_[limb]); });
  }

  int namedHead() const {
    int head = kNoNode;
    for (int node = 0; node < tree_.size(); ++node) {
      const JointTree::Joint& joint = tree_[node];
      if (!joint.usable || joint.name.part != Part::Head || joint.name.side || height(node) < -0.3F) continue;
      if (head == kNoNode || (joint.weighted && !tree_[head].weighted && !tree_.isAtOrBelow(node, head)))
        head = node;
    }
    return head;
  }

  int highestCentralJoint() const {
    int top = kNoNode;
    float best = -0.3F;
    for (int node = 0; node < tree_.size(); ++node) {
      const float offCentre = glm::length(across(tree_[node].position - shoulders_, up_)) / torsoLength_;
      const float score = height(node) - offCentre / 2;
      if (!tree_[node].usable || node == armFork_ || score <= best || inLimb(node)) continue;
      best = score;
      top = node;
    }
    return top;
  }

  int findHips(int top) const {
    const int legFork = tree_.commonAncestor(bones_[kLeftUpperLeg], bones_[kRightUpperLeg]);
    const int fork = legFork == kNoNode ? kNoNode : tree_.commonAncestor(legFork, top);
    const auto nearPelvis = [&](int node) {
      return node != kNoNode && glm::distance(tree_[node].position, pelvis_) < 0.6F * torsoLength_;
    };
    if (nearPelvis(fork)) {
      // A Biped hangs its thighs from the first spine joint, which stands above its pelvis.
      const int above = tree_.parent(fork);
      const bool biped = nearPelvis(above) && tree_[fork].name.part != Part::Hips &&
                         (tree_[above].name.part == Part::Hips ||
                          (tree_[above].weighted && tree_.distance(above, fork) > 0.1F * torsoLength_));
      return biped ? above : fork;
    }
    if (nearPelvis(legFork)) return legFork;
    const Chain column = tree_.pathBetween(kNoNode, top);
    const auto first = std::ranges::find_if(column, nearPelvis);
    return first != column.end() ? *first : legFork;
  }

  /// The first joint above the arms that carries a face or hair, else the last that is more than a tip.
  int headAmong(const Chain& column) const {
    Chain above;
    for (const int node : column) {
      if (node == armFork_) above.clear();
      if (node != armFork_ && height(node) > -0.1F && !tree_[node].tip) above.push_back(node);
    }
    if (above.empty()) return column.back();
    const auto fork = std::ranges::find_if(above, [&](int node) { return tree_[node].children.size() > 1; });
    if (fork != above.end()) {
      const bool faceRoot = fork != above.begin() && tree_.distance(*fork, fork[-1]) < 0.01F * torsoLength_ &&
                            tree_[fork[-1]].weighted;
      return faceRoot ? fork[-1] : *fork;
    }
    const std::size_t last = above.size() - 1;
    if (last == 0 || !tree_[above[last]].children.empty()) return above[last];
    const JointTree::Joint& leaf = tree_[above[last]];
    const auto boneTo = [&](std::size_t i) { return tree_.distance(above[i], above[i - 1]) / torsoLength_; };
    // Either the last bone is as long as a skull, or the one before it is already a whole neck.
    const bool farOut = last >= 2 && (boneTo(last) > 0.28F || boneTo(last - 1) > 0.2F);
    const bool unnamedTip = leaf.weight < 0.5F * tree_[above[last - 1]].weight || farOut;
    return above[unnamedTip ? last - 1 : last];
  }

  Chain::iterator findNeck(Chain& column) const {
    const auto named = std::ranges::find(column, Part::Neck, [&](int node) { return tree_[node].name.part; });
    if (named != column.end()) return named;
    const auto fork = std::ranges::find(column, armFork_);
    if (fork == column.end()) return std::ranges::find_if(column, [&](int node) { return height(node) > 0; });
    const bool armsOnNeck = fork + 1 == column.end() && column.size() > 2 && height(*fork) > 0 &&
                            tree_[*fork].name.part == Part::Unknown;
    return armsOnNeck ? fork : fork + 1;
  }

  void mapSpine(Chain spine) {
    while (spine.size() > 3 && tree_.distance(spine.front(), bones_[kHips]) < 0.05F * torsoLength_) {
      spine.erase(spine.begin());
    }
    if (spine.empty()) return;
    bones_[kSpine] = spine.front();
    if (spine.size() == 2) bones_[kChest] = spine.back();
    if (spine.size() < 3) return;
    bones_[kUpperChest] = spine.back();
    const float middle = (height(spine.front()) + height(spine.back())) / 2;
    bones_[kChest] = *std::ranges::min_element(spine.begin() + 1, spine.end() - 1, {},
                                               [&](int node) { return std::abs(height(node) - middle); });
  }

  void mapFace() {
    const Vec3 leftward = tree_[bones_[kLeftUpperArm]].position - shoulders_;
    for (int node = tree_.size() - 1; node > bones_[kHead]; --node) {
      const JointName& name = tree_[node].name;
      if (!tree_[node].usable || !tree_.isAtOrBelow(node, bones_[kHead])) continue;
      // A mirrored rig has its eyes' names the wrong way round.
      const bool onLeft = glm::dot(tree_[node].position - tree_[bones_[kHead]].position, leftward) > 0;
      // Of several, the first that moves skin.
      int& eye = bones_[onLeft ? kLeftEye : kRightEye];
      if (name.part == Part::Eye && (eye == kNoNode || tree_[node].weighted || !tree_[eye].weighted))
        eye = node;
      if (name.part == Part::Jaw && !name.side) bones_[kJaw] = node;
    }
  }

  const JointTree& tree_;
  Vec3 up_;
  BoneMap& bones_;
  Vec3 shoulders_;
  Vec3 pelvis_;
  float torsoLength_;
  int armFork_;
};

}  // namespace

void mapTrunk(const JointTree& tree, Vec3 up, BoneMap& bones) { TrunkMapper(tree, up, bones).map(); }

}  // namespace gestura::impl::inline body
