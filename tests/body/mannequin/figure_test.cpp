#include "body/mannequin/figure.hpp"

#include <gtest/gtest.h>

#include <map>

namespace gestura::impl {
namespace {

struct Vertex {
  Vec3 position;
  Bone bone;  ///< The strongest.
};

/// All meshes as one, skinned by the plain formula.
struct Posed {
  std::vector<Vertex> vertices;
  std::vector<std::uint32_t> indices;

  Posed(const Body& body, const HumanPose& pose) {
    const BoneFrames frames = boneFrames(body, pose);
    const Figure figure = figureFor(body);
    std::vector meshes(figure.meshes.begin(), figure.meshes.end());
    // The other finishes of the face hold the mouth, which is painted on.
    for (const Finish finish : {kMaple, kEbony}) meshes.push_back(figure.face[finish]);
    for (const Mesh& mesh : meshes) {
      for (const std::uint32_t index : mesh.indices) indices.push_back(index + vertices.size());
      for (std::size_t i = 0; i < mesh.positions.size(); ++i) {
        Vec3 position(0);
        int strongest = 0;
        for (int k = 0; k < 4; ++k) {
          const int bone = mesh.joints[i][k];
          position += mesh.weights[i][k] * frames[bone].toWorld(mesh.positions[i] - body.joint[bone]);
          if (mesh.weights[i][k] > mesh.weights[i][strongest]) strongest = k;
        }
        vertices.push_back({position, static_cast<Bone>(mesh.joints[i][strongest])});
      }
    }
  }
  explicit Posed(const Body& body) : Posed(body, tPose(body)) {}

  float reachAlong(Vec3 direction, const std::function<bool(const Vertex&)>& counts = {}) const {
    float reach = -1e9F;
    for (const Vertex& vertex : vertices) {
      if (!counts || counts(vertex)) reach = std::max(reach, glm::dot(vertex.position, direction));
    }
    return reach;
  }

  /// A ray from inside leaves outward-facing solids more often than it enters them.
  bool contains(Vec3 point) const {
    const auto turn = [](Vec3 a, Vec3 b) { return a.x * b.y - a.y * b.x; };
    const Vec3 origin = point + Vec3(1.3e-5F, 0.7e-5F, 0);  // Off the seams.
    int exits = 0;
    for (std::size_t i = 0; i < indices.size(); i += 3) {
      const Vec3 a = vertices[indices[i]].position - origin;
      if (std::abs(a.x) + std::abs(a.y) > 0.2F) continue;
      const Vec3 b = vertices[indices[i + 1]].position - origin,
                 c = vertices[indices[i + 2]].position - origin;
      const float u = turn(b, c), v = turn(c, a), w = turn(a, b);
      if (u * v > 0 && v * w > 0 && (u * a.z + v * b.z + w * c.z) / (u + v + w) > 0) exits += u > 0 ? 1 : -1;
    }
    return exits > 0;
  }
};

Quat turn(float degrees, Vec3 axis) { return glm::angleAxis(degrees * kDegree, axis); }

Body reshaped(const std::function<Vec3(Vec3)>& move) {
  Body body = standardBody();
  for (Vec3& joint : body.joint) joint = move(joint);
  for (const Side side : kSides) {
    for (Vec3& tip : body.fingertip[side]) tip = move(tip);
    body.toeTip[side] = move(body.toeTip[side]);
  }
  body.headTop = move(body.headTop);
  return body;
}

Body withoutFingers() {
  Body body = standardBody();
  for (const Bone bone : kBones) body.present[bone] = !isFinger(bone);
  return body;
}

void expectNoGapAlongBones(const Body& body) {
  HumanPose pose = tPose(body);
  for (const Bone bone : {kSpine, kChest, kUpperChest, kNeck, kHead})
    pose.rotation[bone] = turn(15, kX) * turn(12, kY);
  pose.rotation[kLeftShoulder] = turn(30, kZ);
  pose.rotation[kLeftLowerArm] = turn(-140, kY);
  pose.rotation[kLeftHand] = turn(70, kZ);
  pose.rotation[kLeftUpperLeg] = turn(-90, kX);
  pose.rotation[kLeftLowerLeg] = turn(130, kX);
  for (int segment = 0; segment < 3; ++segment) pose.rotation[fingerBone(kLeft, 1, segment)] = turn(-85, kZ);
  const Posed figure(body, pose);
  const BoneFrames frames = boneFrames(body, pose);
  for (const Bone bone :
       {kSpine, kChest, kUpperChest, kHead, kLeftUpperArm, kLeftLowerArm, kLeftHand, kLeftIndexProximal,
        kLeftIndexIntermediate, kLeftIndexDistal, kLeftUpperLeg, kLeftLowerLeg, kLeftFoot}) {
    for (const float along : {0.05F, 0.15F, 0.5F, 0.85F, 0.95F}) {
      EXPECT_TRUE(figure.contains(glm::mix(frames[parentOf(bone)].position, frames[bone].position, along)))
          << along << " of the way to " << boneName(bone);
    }
  }
  EXPECT_FALSE(figure.contains(body.joint[kHips] - 0.3F * kZ));
}

TEST(Figure, EverySolidIsClosedAndWithinBudget) {
  const Posed figure(standardBody());
  std::map<std::pair<std::uint32_t, std::uint32_t>, int> balance;
  for (std::size_t i = 0; i < figure.indices.size(); ++i) {
    const std::uint32_t from = figure.indices[i], to = figure.indices[i - i % 3 + (i + 1) % 3];
    balance[std::minmax(from, to)] += from < to ? 1 : -1;
  }
  EXPECT_TRUE(std::ranges::all_of(balance, [](const auto& edge) { return edge.second == 0; }));
  EXPECT_LT(figure.indices.size() / 3, 21000U);
}

TEST(Figure, StandsOnTheFloorAndReachesItsBodysExtremities) {
  for (const Vec3 scale : {Vec3(1), Vec3(0.5F), Vec3(1.25F, 0.9F, 1), Vec3(0.8F, 1.2F, 1)}) {
    const Body body = reshaped([&](Vec3 point) { return point * scale; });
    const Posed figure(body);
    EXPECT_NEAR(figure.reachAlong(-kY), 0, 0.003);
    EXPECT_NEAR(figure.reachAlong(kY), 1.75 * scale.y, 0.01);
    EXPECT_NEAR(figure.reachAlong(kX), 0.922 * scale.x, 0.003);
    EXPECT_NEAR(figure.reachAlong(-kX), 0.922 * scale.x, 0.003);
  }
}

TEST(Figure, BonesOfNoLengthLeaveItFinite) {
  for (const Bone bone : kBones) {
    if (sideOf(bone) == kRight) continue;
    Body body = standardBody();
    body.joint[bone] = body.joint[mirrored(bone)] = body.joint[parentOf(bone)];
    const auto isFinite = [](Vec3 position) { return glm::length(position) < 10; };
    EXPECT_TRUE(std::ranges::all_of(Posed(body).vertices, isFinite, &Vertex::position)) << boneName(bone);
  }
}

TEST(Figure, EachSideFitsItsOwnArm) {
  const Posed figure(reshaped([](Vec3 point) { return point.x < -0.4F ? point - 0.1F * kX : point; }));
  EXPECT_NEAR(figure.reachAlong(-kX) - figure.reachAlong(kX), 0.1, 0.001);
  EXPECT_LT(figure.reachAlong(kX, [](const Vertex& vertex) { return sideOf(vertex.bone) == kRight; }), 0.01);
}

TEST(Figure, HangingArmsClearTheTorsoAndHips) {
  const Body body = standardBody();
  HumanPose pose = tPose(body);
  pose.rotation[kLeftUpperArm] = turn(-90, kZ);
  const Posed figure(body, pose);
  for (int centimetres = 76; centimetres <= 130; centimetres += 3) {
    const auto atLevel = [&](bool arm) {
      return [=](const Vertex& vertex) {
        const bool onArm = vertex.bone >= kLeftUpperArm && vertex.bone < kRightEye;
        return onArm == arm && std::abs(100 * vertex.position.y - static_cast<float>(centimetres)) < 2;
      };
    };
    EXPECT_LT(figure.reachAlong(kX, atLevel(false)), std::abs(figure.reachAlong(-kX, atLevel(true))))
        << centimetres;
  }
}

TEST(Figure, BentJointsLeaveNoGap) { expectNoGapAlongBones(standardBody()); }

TEST(Figure, BentJointsLeaveNoGapOnALankyBody) {
  expectNoGapAlongBones(reshaped([](Vec3 point) { return point * Vec3(1.3F, 1.1F, 1); }));
}

TEST(Figure, AHandWithoutFingerBonesIsWholeAndCurled) {
  const Posed straight(standardBody()), relaxed(withoutFingers());
  const auto onHand = [](const Vertex& vertex) { return vertex.position.x > 0.75F; };
  EXPECT_EQ(relaxed.vertices.size(), straight.vertices.size());
  EXPECT_GT(relaxed.reachAlong(-kY, onHand), straight.reachAlong(-kY, onHand) + 0.02);
  EXPECT_TRUE(std::ranges::none_of(relaxed.vertices, isFinger, &Vertex::bone));
}

TEST(Figure, AMarkerBoneOnTheHandDoesNotDeformIt) {
  Body body = withoutFingers();
  body.present[kLeftMiddleProximal] = true;
  body.joint[kLeftMiddleProximal] = body.joint[kLeftHand];
  EXPECT_EQ(figureFor(body).meshes[kMaple].positions, figureFor(withoutFingers()).meshes[kMaple].positions);
}

TEST(Figure, AllFingersOfAMittenFollowItsOneChain) {
  Body body = withoutFingers();
  body.present[kLeftMiddleProximal] = body.present[kLeftMiddleIntermediate] = true;
  HumanPose pose = tPose(body);
  pose.rotation[kLeftMiddleProximal] = turn(-90, kZ);
  EXPECT_LT(Posed(body, pose).reachAlong(kX), body.joint[kLeftMiddleProximal].x + 0.02);
}

TEST(Figure, ThePalmIsRedderThanTheBack) {
  const Mesh wood = figureFor(standardBody()).meshes[kMaple];
  int palm = 0, back = 0;
  for (std::size_t i = 0; i < wood.positions.size(); ++i) {
    if (wood.joints[i][0] != kLeftHand || std::abs(wood.normals[i].y) < 0.9F) continue;
    const bool facesDown = wood.normals[i].y < 0;
    EXPECT_EQ(wood.colors[i].g < 0.8F * wood.colors[i].r, facesDown);
    ++(facesDown ? palm : back);
  }
  EXPECT_GT(std::min(palm, back), 20);
}

}  // namespace
}  // namespace gestura::impl
