#include "core/text.hpp"
#include "formats/model/model_test.hpp"
#include "support/written.hpp"

namespace gestura::impl {
namespace {

class TextWriters : public ModelTest {
 protected:
  /// Centimetre bones with turned rest frames, under a node that is no joint.
  Skeleton skeleton{{
      {.name = "armature", .rest = {Vec3(0), turn(-90, kX), Vec3(0.01F)}},
      {.name = "hips", .parent = 0, .rest = {{0, 0, 100}}},
      {.name = "arm", .parent = 1, .rest = {{20, 0, 0}, turn(90, kY)}},
      {.name = "hand", .parent = 2, .rest = {{0, 0, 30}}},
      {.name = "leg", .parent = 1, .rest = {{0, 0, -50}}},
  }};
  std::vector<int> joints{1, 2, 3, 4};
  BakedMotion motion{.fps = 10, .frames = std::vector(2, skeleton.restPose())};

  std::string bvh() const { return bvhText(skeleton, motion, joints); }

  void expectBvhPlaysTheMotion() {
    const Model written = read("out.bvh", bvh());
    for (std::size_t frame = 0; frame < motion.frames.size(); ++frame) {
      const std::vector<Vec3> expected = worldPositions(skeleton, motion.frames[frame]);
      for (const int joint : joints) {
        const std::string& name = skeleton.nodes[joint].name;
        EXPECT_THAT(positionOf(written, name, static_cast<float>(motion.timeOf(frame))),
                    isNear(expected[joint]))
            << name << " in frame " << frame;
      }
    }
  }
};

TEST_F(TextWriters, BvhBakesScaleAndRestRotationsIntoOffsets) {
  const std::string text = bvh();
  EXPECT_THAT(text, HasSubstr("ROOT hips\n{\n\tOFFSET 0.000000 0.000000 0.000000\n\tCHANNELS 6"));
  EXPECT_THAT(text, HasSubstr("OFFSET 0.300000 0.000000 0.000000\n\t\t\tCHANNELS 3"));
  EXPECT_THAT(text, HasSubstr("Frames: 2\nFrame Time: 0.100000000\n0.000000 1.000000 0.000000 0.000000"));
}

TEST_F(TextWriters, BvhFoldsWhatIsAboveTheRootAndTranslatesOnlyWhatMoves) {
  motion.frames[1][0].rotation = turn(40, kY);
  motion.frames[1][2].rotation = turn(70, kZ);
  motion.frames[1][4].translation.x += 5;
  expectBvhPlaysTheMotion();
  EXPECT_THAT(bvh(), HasSubstr("OFFSET 0.000000 -0.500000 0.000000\n\t\tCHANNELS 6"));
  EXPECT_THAT(bvh(), HasSubstr("OFFSET 0.200000 0.000000 0.000000\n\t\tCHANNELS 3"));
}

TEST_F(TextWriters, BvhGivesHipsUnderAFloorMarkerNoOffset) {
  joints.insert(joints.begin(), 0);
  motion.frames[1][1].translation = {100, 0, 90};
  expectBvhPlaysTheMotion();
  EXPECT_THAT(bvh(), HasSubstr("JOINT hips\n\t{\n\t\tOFFSET 0.000000 0.000000 0.000000"));
}

TEST_F(TextWriters, BvhJoinsSeveralTopJoints) {
  joints = {2, 3, 4};
  motion.frames[1][2].rotation = turn(70, kZ);
  expectBvhPlaysTheMotion();
}

TEST_F(TextWriters, BvhAnglesRunOnThroughGimbalLockAndWholeTurns) {
  motion.frames.assign(25, skeleton.restPose());
  for (int frame = 0; frame < 25; ++frame) motion.frames[frame][1].rotation = turn(30.0F * frame, kX);
  expectBvhPlaysTheMotion();
  const std::string text = bvh();
  const std::vector<std::string_view> lastRow = split(split(text, "\n").back());
  const Vec3 angles(*parseNumber(lastRow[3]), *parseNumber(lastRow[4]), *parseNumber(lastRow[5]));
  EXPECT_THAT(angles, isNear(Vec3(0, 720, 0), 0.01F));
}

TEST_F(TextWriters, BvhNamesAreUniqueAndPlain) {
  skeleton.nodes[2].name = "rig:left arm";
  skeleton.nodes[3].name = "rig_left_arm";
  skeleton.nodes[4].name = "";
  EXPECT_THAT(bvh(), AllOf(HasSubstr("JOINT rig_left_arm\n"), HasSubstr("JOINT rig_left_arm_2\n"),
                           HasSubstr("JOINT node_4\n")));
}

TEST_F(TextWriters, CsvListsWorldPositionsUnderSafeNames) {
  skeleton.nodes[1].name = "=1+1";
  skeleton.nodes[3].name = "hand, \"left\"";
  EXPECT_EQ(csvText(skeleton, motion, std::array{1, 3}), R"(time,joint,x,y,z
0.000000,'=1+1,0.000000,1.000000,0.000000
0.000000,"hand, ""left""",0.500000,1.000000,0.000000
0.100000,'=1+1,0.000000,1.000000,0.000000
0.100000,"hand, ""left""",0.500000,1.000000,0.000000
)");
}

TEST_F(TextWriters, JointsLeaveOutWhatOnlyHoldsSomething) {
  const Model model =
      read("a.gltf", R"({"asset": {"version": "2.0"}, "meshes": [{}], "skins": [{"joints": [3]}],
    "nodes": [{"name": "armature", "children": [1]}, {"name": "hips", "children": [2, 5, 6]},
              {"name": "between", "children": [3], "mesh": 0}, {"name": "skinned", "children": [4]},
              {"name": "tip"}, {"name": "prop", "mesh": 0}, {"name": "view", "camera": 0}]})");
  BoneMap bones;
  bones[kHips] = 1;
  EXPECT_THAT(jointNodes(model, bones), ElementsAre(1, 2, 3, 4));
}

}  // namespace
}  // namespace gestura::impl
