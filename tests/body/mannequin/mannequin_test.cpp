#include "body/mannequin/mannequin.hpp"

#include <gtest/gtest.h>

#include <set>

namespace gestura::impl {
namespace {

Rig rigOf(const Model& model) { return {model, *model.declaredBones, model.skeleton.restPose()}; }

std::vector<Vec3> skinnedAtRest(const Model& model) {
  const std::vector<Mat4> world = worldMatrices(model.skeleton, model.skeleton.restPose());
  std::vector<Vec3> points;
  for (const Mesh& mesh : model.meshes) {
    const std::vector<Mat4> matrices = vertexMatrices(model, mesh, world);
    for (std::size_t i = 0; i < matrices.size(); ++i)
      points.push_back(transformPoint(matrices[i], mesh.positions[i]));
  }
  return points;
}

Model dressed(Model model) {
  addFigure(model, rigOf(model));
  return model;
}

TEST(Mannequin, NodesBearVrmNamesAtTheStandardJoints) {
  const Model model = mannequinSkeleton();
  const std::vector<Vec3> world = worldPositions(model.skeleton, model.skeleton.restPose());
  EXPECT_EQ(std::ranges::count(model.skeleton.nodes, kNoNode, &Node::parent), 1);
  EXPECT_EQ(model.skeleton.find("rightHand"), (*model.declaredBones)[kRightHand]);
  for (const Bone bone : kBones)
    EXPECT_LT(glm::distance(world.at(model.skeleton.find(boneName(bone))), standardBody().joint[bone]), 1e-5);
}

TEST(Mannequin, ItsRigMeasuresTheStandardExtremities) {
  const Body body = rigOf(mannequinSkeleton()).body(), standard = standardBody();
  EXPECT_LT(glm::distance(body.headTop, standard.headTop), 0.001);
  EXPECT_LT(glm::distance(body.toeTip[kRight], standard.toeTip[kRight]), 0.001);
  const auto tipLength = [](const Body& of, int finger) {
    return glm::distance(of.joint[fingerBone(kLeft, finger, 2)], of.fingertip[kLeft][finger]);
  };
  for (int finger = 0; finger < kFingerCount; ++finger)
    EXPECT_NEAR(tipLength(body, finger), tipLength(standard, finger), 1e-4);
}

TEST(Mannequin, TheFigureGoesWhereItsSkeletonStands) {
  const Quat turn = glm::angleAxis(kPi / 2, kY);
  const Vec3 move(3, 0, -2);
  Model moved = mannequinSkeleton();
  placeModel(moved, 1, turn, move);
  const std::vector<Vec3> home = skinnedAtRest(dressed(mannequinSkeleton())),
                          away = skinnedAtRest(dressed(moved));
  ASSERT_EQ(away.size(), home.size());
  float worst = 0;
  for (std::size_t i = 0; i < home.size(); ++i)
    worst = std::max(worst, glm::distance(away[i], turn * home[i] + move));
  EXPECT_LT(worst, 0.001);
}

TEST(Mannequin, SkinWeightsMeetGltfWhenBonesShareANode) {
  Model model = mannequinSkeleton();
  for (const Bone bone : {kChest, kUpperChest, kNeck, kLeftShoulder, kRightShoulder, kLeftToes, kRightToes})
    (*model.declaredBones)[bone] = kNoNode;
  model = dressed(model);
  const std::vector<int>& joints = model.skins.at(0).joints;
  EXPECT_EQ(std::set(joints.begin(), joints.end()).size(), joints.size());
  for (const Mesh& mesh : model.meshes) {
    for (std::size_t i = 0; i < mesh.positions.size(); ++i) {
      std::set<int> used;
      for (int k = 0; k < 4; ++k)
        ASSERT_TRUE(mesh.weights[i][k] > 0 ? used.insert(mesh.joints[i][k]).second : mesh.joints[i][k] == 0);
      ASSERT_NEAR(glm::dot(mesh.weights[i], Vec4(1)), 1, 1e-6);
      ASSERT_NEAR(glm::length(mesh.normals[i]), 1, 1e-5);
    }
  }
}

}  // namespace
}  // namespace gestura::impl
