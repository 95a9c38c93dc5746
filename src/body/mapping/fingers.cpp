#include "body/mapping/fingers.hpp"

namespace gestura::impl::inline body {
namespace {

struct Digit {
  Chain joints;  ///< From the palm outwards, tips included.
  std::optional<int> finger;
};

std::vector<Digit> digitsBelow(const JointTree& tree, int hand) {
  std::vector<Digit> digits;
  Chain open = tree[hand].children;
  while (!open.empty()) {
    Digit digit{tree.longestPath(open.back())};
    open.pop_back();
    // A joint that carries several fingers is part of the palm.
    const auto palm = std::ranges::find_if(digit.joints, [&](int node) {
      return std::ranges::count_if(tree[node].children,
                                   [&](int child) { return !tree[child].children.empty(); }) > 1;
    });
    if (palm != digit.joints.end()) {
      open.insert(open.end(), tree[*palm].children.begin(), tree[*palm].children.end());
      continue;
    }
    while (!digit.joints.empty() && tree[digit.joints.front()].name.part == Part::Hand) {
      digit.joints.erase(digit.joints.begin());
    }
    for (const int node : digit.joints) digit.finger = digit.finger ? digit.finger : tree[node].name.finger;
    if (digit.joints.empty() || tree[digit.joints.front()].tip) continue;
    if (tree[digit.joints.front()].name.part == Part::Twist) continue;
    if (digit.finger || digit.joints.size() > 1) digits.push_back(std::move(digit));
  }
  return digits;
}

/// The thumb is the digit that points most away from the others.
void nameThumb(const JointTree& tree, Vec3 wrist, std::vector<Digit>& digits) {
  if (digits.size() < 2 || std::ranges::count(digits, std::optional(0), &Digit::finger) > 0) return;
  const auto fromWrist = [&](int node) { return glm::distance(tree[node].position, wrist); };
  const auto direction = [&](const Digit& digit) {
    return unitOr(tree[digit.joints.back()].position - wrist, kX);
  };
  Vec3 sum(0);
  float reach = 0;
  for (const Digit& digit : digits) {
    sum += direction(digit);
    reach = std::max(reach, fromWrist(digit.joints.back()));
  }
  // It is also the shortest and starts nearest the wrist, which tells it from a splayed little finger.
  const auto thumbness = [&](const Digit& digit) {
    if (digit.finger) return -10.0F;
    const float extent = fromWrist(digit.joints.back()) + fromWrist(digit.joints[1]);
    return angleBetween(direction(digit), sum) - extent / reach;
  };
  Digit& thumb = *std::ranges::max_element(digits, {}, thumbness);
  if (!thumb.finger) thumb.finger = 0;
}

void dropMetacarpal(const JointTree& tree, Vec3 wrist, Digit& digit) {
  if (digit.finger == 0 || digit.joints.size() < 2) return;
  const int first = digit.joints[0];
  const bool longBone = glm::distance(wrist, tree[first].position) < tree.distance(first, digit.joints[1]);
  if (tree[first].name.part == Part::Metacarpal || (digit.joints.size() > 3 && longBone)) {
    digit.joints.erase(digit.joints.begin());
  }
}

void nameTheRest(const JointTree& tree, std::vector<Digit>& digits) {
  const auto thumb = std::ranges::find(digits, std::optional(0), &Digit::finger);
  const bool anyNamed = std::ranges::any_of(digits, [](const Digit& digit) { return digit.finger > 0; });
  if (thumb == digits.end() || anyNamed) return;
  const int thumbTip = thumb->joints.back();
  std::ranges::stable_sort(digits, {}, [&](const Digit& digit) {
    return digit.finger ? -1.0F : tree.distance(digit.joints.front(), thumbTip);
  });
  int next = digits.size() == 2 ? 2 : 1;  // A mitten moves as the middle finger.
  for (Digit& digit : digits) {
    if (!digit.finger && next < kFingerCount) digit.finger = next++;
  }
}

/// Drops what hangs near the elbow, and gives the point on the forearm where the first digit leaves it.
Vec3 keepFingersOfForearm(const JointTree& tree, int upperArm, int forearm, std::vector<Digit>& digits) {
  std::erase_if(digits, [&](const Digit& digit) {
    return tree.distance(forearm, digit.joints.front()) < 0.3F * tree.distance(forearm, upperArm);
  });
  const Vec3 elbow = tree[forearm].position;
  Vec3 along(0);
  float length = tree[forearm].reach;
  for (const Digit& digit : digits) {
    along += tree[digit.joints.front()].position - elbow;
    length = std::min(length, tree.distance(forearm, digit.joints.front()));
  }
  return elbow + unitOr(along, kX) * length;
}

}  // namespace

void mapFingers(const JointTree& tree, Side side, BoneMap& bones) {
  const int hand = bones[onSide(side, kLeftHand)];
  const int forearm = bones[onSide(side, kLeftLowerArm)];
  std::vector<Digit> digits = digitsBelow(tree, hand != kNoNode ? hand : forearm);
  const Vec3 wrist = hand != kNoNode
                         ? tree[hand].position
                         : keepFingersOfForearm(tree, bones[onSide(side, kLeftUpperArm)], forearm, digits);
  nameThumb(tree, wrist, digits);
  for (Digit& digit : digits) dropMetacarpal(tree, wrist, digit);
  nameTheRest(tree, digits);

  std::ranges::stable_sort(digits, {}, [&](const Digit& digit) { return digit.joints.size(); });
  for (Digit& digit : digits) {
    if (!digit.finger) continue;
    std::erase_if(digit.joints, [&](int node) { return tree[node].tip; });
    const auto count = static_cast<int>(std::min<std::size_t>(digit.joints.size(), 3));
    const int first = digit.finger == 0 && count < 3 ? 1 : 0;
    for (int i = 0; i < count; ++i) bones[fingerBone(side, *digit.finger, first + i)] = digit.joints[i];
  }
}

}  // namespace gestura::impl::inline body
