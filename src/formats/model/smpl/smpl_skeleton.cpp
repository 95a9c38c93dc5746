#include "formats/model/smpl/smpl_skeleton.hpp"

namespace gestura::impl::inline formats {
namespace {

struct SmplPart {
  std::string_view name;  ///< Without its side.
  int joint;              ///< The left one of a pair.
  int parent;
  bool isPair;
  Vec3 offset;  ///< Centimetres.
};

// The body models may not be passed on, so these are round, symmetrical figures for an average person.
constexpr std::array<SmplPart, 14> kSmplBody{{{"pelvis", 0, kNoNode, false, {0, 96, 0}},
                                              {"hip", 1, 0, true, {6, -9, -2}},
                                              {"spine1", 3, 0, false, {0, 12, -3}},
                                              {"knee", 4, 1, true, {4.5, -38, 0}},
                                              {"spine2", 6, 3, false, {0, 13, 1}},
                                              {"ankle", 7, 4, true, {-2, -41, -3}},
                                              {"spine3", 9, 6, false, {0, 5, 1.5}},
                                              {"foot", 10, 7, true, {3.5, -6, 12}},
                                              {"neck", 12, 9, false, {0, 19, -3}},
                                              {"collar", 13, 9, true, {6, 10, -1.5}},
                                              {"head", 15, 12, false, {0, 12, 3}},
                                              {"shoulder", 16, 13, true, {11.5, 5, -1.5}},
                                              {"elbow", 18, 16, true, {26, -3, -3}},
                                              {"wrist", 20, 18, true, {25.5, 1, -1}}}};
constexpr std::array<SmplPart, 2> kSmplFace{
    {{"jaw", kSmplJaw, kSmplHead, false, {0, -1, 1}}, {"eye", kSmplEyes, kSmplHead, true, {3, 5, 7}}}};
constexpr SmplPart kSmplPalm{"hand", kSmplPalms, kSmplWrists, true, {9, -1, -1}};

struct SmplFinger {
  std::string_view name;
  Vec3 knuckle;                 ///< Centimetres from the left wrist.
  Vec3 bone;                    ///< The first; the other two are shorter.
  std::array<Vec3, 3> relaxed;  ///< Degrees.
};

constexpr std::array<SmplFinger, kFingerCount> kSmplHand{
    {{"index", {10, -1, 2}, {3.2, 0, 0.2}, {{{5, 0, -25}, {5, -5, -45}, {-5, -5, -10}}}},
     {"middle", {10.5, -0.5, -0.5}, {3.2, 0, -0.4}, {{{-5, 5, -30}, {-10, 5, -40}, {0, -5, -20}}}},
     {"pinky", {8.5, -1.5, -4}, {1.9, -0.1, -1.3}, {{{-25, -10, -35}, {-10, -5, -30}, {-20, -5, -5}}}},
     {"ring", {9.5, -1, -2.5}, {2.9, 0, -0.7}, {{{-10, -5, -35}, {-15, -5, -35}, {-10, -10, -20}}}},
     {"thumb", {4, -2, 2.5}, {2.2, -0.2, 2.4}, {{{50, 15, -5}, {-30, 0, 5}, {30, 5, -15}}}}}};

/// `offset` is in centimetres, as on the left. Gives the new node.
int addSmplNode(Skeleton& skeleton, std::string name, int parent, Side side, Vec3 offset) {
  skeleton.nodes.push_back({std::move(name), parent, {0.01F * (side == kLeft ? offset : mirrored(offset))}});
  return skeleton.size() - 1;
}

void addSmplTip(Skeleton& skeleton, int node, Side side, Vec3 offset) {
  addSmplNode(skeleton, skeleton.nodes[node].name + "_end", node, side, offset);
  skeleton.nodes.back().endSite = true;
}

std::string sidedSmplName(Side side, std::string_view name) {
  return std::string(side == kLeft ? "left_" : "right_").append(name);
}

void addSmplPart(SmplSkeleton& body, const SmplPart& part) {
  const bool isOnAPair = std::ranges::any_of(
      kSmplBody, [&](const SmplPart& other) { return other.joint == part.parent && other.isPair; });
  for (const Side side : std::span(kSides).first(part.isPair ? 2 : 1)) {
    body.nodes[part.joint + side] =
        addSmplNode(body.skeleton, part.isPair ? sidedSmplName(side, part.name) : std::string(part.name),
                    part.parent + (isOnAPair ? side : 0), side, part.offset);
  }
}

void addSmplFingers(SmplSkeleton& body, Side side) {
  constexpr float kOuterBones = 0.75F;
  int joint = kSmplFingers + side * kFingerBoneCount;
  for (const SmplFinger& finger : kSmplHand) {
    int node = kSmplWrists + side;
    char number = '1';
    for (const Vec3 offset : {finger.knuckle, finger.bone, kOuterBones * finger.bone}) {
      node = addSmplNode(body.skeleton, sidedSmplName(side, finger.name) + number++, node, side, offset);
      body.nodes[joint++] = node;
    }
    addSmplTip(body.skeleton, node, side, kOuterBones * finger.bone);
  }
}

}  // namespace

SmplSkeleton smplSkeleton(bool hasFingers, bool hasFace) {
  SmplSkeleton body;
  body.nodes.fill(kNoNode);
  for (const SmplPart& part : kSmplBody) addSmplPart(body, part);
  addSmplTip(body.skeleton, kSmplHead, kLeft, {0, 15, 0});
  for (const Side side : kSides) {
    addSmplTip(body.skeleton, kSmplToes + side, side, {1, 0, 6});
    if (hasFingers) addSmplFingers(body, side);
  }
  if (!hasFingers) addSmplPart(body, kSmplPalm);
  if (hasFace) {
    for (const SmplPart& part : kSmplFace) addSmplPart(body, part);
  }
  return body;
}

Vec3 relaxedSmplFinger(Side side, int joint) {
  const Vec3 left = kDegree * kSmplHand[joint / 3].relaxed[joint % 3];
  return side == kLeft ? left : -mirrored(left);
}

}  // namespace gestura::impl::inline formats
