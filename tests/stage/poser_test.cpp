#include <gmock/gmock.h>

#include "core/random.hpp"
#include "support/stagehand.hpp"

namespace gestura::impl {
namespace {
using test::AvatarPtr;

std::vector<PoserMaker> vectorMakers() {
  std::vector<PoserMaker> makers = poserMakers();
  makers.pop_back();
  return makers;
}

/// The largest difference of a position, in metres, and of a rotation, in radians.
struct Gap {
  float place = 0;
  float turn = 0;

  void widen(const std::vector<Mat4>& a, const std::vector<Mat4>& b) {
    for (std::size_t node = 0; node < a.size(); ++node) {
      // In this order, std::max keeps a NaN.
      place = std::max(glm::distance(a[node][3], b[node][3]), place);
      for (int axis = 0; axis < 3; ++axis)
        turn = std::max(glm::distance(a[node][axis], b[node][axis]) / glm::length(b[node][axis]), turn);
      ASSERT_TRUE(std::isfinite(place + turn));
    }
  }
};

std::vector<Mat4> worldOf(const Poser& poser, std::span<const Transform> nodes) {
  std::vector<Mat4> world(nodes.size());
  poser.toWorld(nodes, world);
  return world;
}

std::vector<Mat4> worldOf(const Poser& poser, const HumanPose& pose) {
  Pose nodes(poser.avatar().rig.skeleton().size());
  poser.toNodes(pose, nodes);
  return worldOf(poser, nodes);
}

Vec3 within(float most, Random& random) {
  return {random.between(-most, most), random.between(-most, most), random.between(-most, most)};
}

/// Anywhere in and beyond reach, in the body and in the other hand, with angles wound through whole turns.
ArmPose wildArm(float reach, Random& random) {
  ArmPose arm{.wrist = within(0.75F * reach, random),
              .swivel = random.between(-9, 9),
              .upperRoll = random.between(-1, 1),
              .forearmRoll = random.between(-1, 1),
              .twist = random.between(-1.5F, 1.5F),
              .deviation = random.between(-0.5F, 0.5F),
              .extension = random.between(-1, 1),
              .clavicle = within(0.3F, random),
              .bodyOverlap = random.between(-0.02F, 0.02F),
              .handOverlap = random.between(-0.02F, 0.02F)};
  // Straight behind, the swivel has no zero.
  if (glm::dot(glm::normalize(arm.wrist), kMiddleOfReach) < -0.9F) arm.wrist.z *= -1;
  for (Vec3& joint : arm.fingers) joint = within(1.7F, random);
  return arm;
}

/// Every step of a frame, on input drawn from `seed`.
std::vector<Mat4> wildFrame(const Poser& poser, std::uint64_t seed) {
  Random random(seed);
  HumanPose from = tPose(poser.body());
  HumanPose to = from;
  for (const Bone bone : kTrunkBones) {
    const Vec3 knee = asLeft(bone) == kLeftLowerLeg ? 0.7F * kX : Vec3(0);
    from.rotation[bone] = fromRotationVector(knee + within(0.3F, random));
    to.rotation[bone] =
        from.rotation[bone] * fromRotationVector(within(0.1F, random)) * (seed % 2 == 0 ? 1.0F : -1.0F);
  }
  to.hips += within(0.1F, random);
  HumanPose pose;
  poser.betweenFrames(from, to, random.between(0, 1), pose);

  const BoneFrame hips{pose.hips, pose.rotation[kHips]};
  TorsoOffset offset{.hips = within(0.08F, random), .clavicle = Vec3(1), .swell = Vec3(1)};
  for (Vec3& turn : offset.turns) turn = within(0.25F, random);
  poser.bendTorso(offset, pose);
  poser.keepFeet(hips, pose);

  Trunk trunk;
  poser.placeTorso(pose, trunk);
  poser.placeHead(pose, trunk);
  PerSide<ArmPose> arms{wildArm(poser.body().armLength(), random), wildArm(poser.body().armLength(), random)};
  if (seed % 3 == 0) {
    for (const Side side : kSides)
      arms[side].wrist = Vec3(-poser.body().joint[kLeftUpperArm].x, 0, 0.6F * poser.body().armLength()) +
                         within(0.1F * poser.body().armLength(), random);
  }
  poser.poseArms(trunk, arms, pose);
  return worldOf(poser, pose);
}

void expectAgreementOnWildInput(const Avatar& avatar, int frames) {
  const Poser plain(avatar);
  for (const PoserMaker& maker : vectorMakers()) {
    const auto poser = maker.make(avatar);
    Gap gap;
    for (int seed = 0; seed < frames; ++seed) gap.widen(wildFrame(*poser, seed), wildFrame(plain, seed));
    // At full stretch, the last bit of a length is a third of a millimetre at the elbow or knee.
    EXPECT_LT(gap.place, 0.001F * avatar.physique->size()) << maker.instructions;
    EXPECT_LT(gap.turn, 0.2F * kDegree) << maker.instructions;
  }
}

class VectorPosers : public testing::Test {
  void SetUp() override {
    if (vectorMakers().empty()) GTEST_SKIP() << "this build or processor has only the plain poser";
  }
};

TEST_F(VectorPosers, AgreeWithThePlainOneOnWildInput) {
  expectAgreementOnWildInput(*test::mannequin(), 1000);
}

TEST_F(VectorPosers, AgreeWithThePlainOneOnEveryRig) {
  REQUIRE_CORPUS();
  std::vector<std::filesystem::path> files = test::corpusRigs();
  files.push_back(test::corpus() / "smartbody/brad_idle03/ChrBrad.sk");
  for (const char* name : {"feet_on_root.gltf", "no_hand_joint.gltf", "ik_bones.gltf"})
    files.push_back(test::corpus() / "faults/rigs" / name);
  for (const std::filesystem::path& file : files) {
    SCOPED_TRACE(file.filename());
    expectAgreementOnWildInput(*test::loadAvatar(file), 60);
  }
}

TEST_F(VectorPosers, PlaceNodesOfAnyScale) {
  const AvatarPtr avatar = test::mannequin();
  Random random(1);
  Pose nodes = avatar->rig.tPose();
  for (Transform& node : nodes) {
    node = {within(0.2F, random), fromRotationVector(within(3, random)),
            Vec3(random.below(4) == 0 ? -1 : 1, 1, 1) + within(0.2F, random)};
  }
  for (const PoserMaker& maker : vectorMakers()) {
    Gap gap;
    gap.widen(worldOf(*maker.make(*avatar), nodes), worldMatrices(avatar->rig.skeleton(), nodes));
    EXPECT_LT(gap.place, 1e-5F) << maker.instructions;
    EXPECT_LT(gap.turn, 1e-5F) << maker.instructions;
  }
}

TEST_F(VectorPosers, GiveThePlainOnesPerformance) {
  const auto perform = [](const PoserMaker& maker) {
    const auto repertoire =
        std::make_shared<const Repertoire>(test::mannequin(), Packs{test::builtinPack()}, maker);
    test::Show show(repertoire);
    show.send(
        R"(<bml xmlns:gestura="urn:gestura:bml:1" gestura:effort="weight=0.6" gestura:shape="vertical=0.5">
      <gaze target="-3,1,-1" start="0.2" end="3" influence="WHOLE"/><head lexeme="NOD" stroke="1"/>
      <gesture lexeme="ME" stroke="1"/><gesture lexeme="CLAP" stroke="2.4"/>
      <pointing target="2,2,1" stroke="4"/><postureShift start="4"><stance type="SITTING"/></postureShift></bml>)");
    EXPECT_THAT(show.warnings(), testing::IsEmpty());
    std::vector<std::vector<Mat4>> frames;
    Pose nodes(show.avatar().rig.skeleton().size());
    for (int frame = 0; frame < 6 * 30; ++frame) {
      show.performer().nodesAt(frame / 30.0, nodes);
      frames.push_back(worldOf(repertoire->poser(), nodes));
    }
    return frames;
  };
  const auto plain = perform(poserMakers().back());
  for (const PoserMaker& maker : vectorMakers()) {
    const auto frames = perform(maker);
    Gap gap;
    for (std::size_t frame = 0; frame < frames.size(); ++frame) gap.widen(frames[frame], plain[frame]);
    EXPECT_LT(gap.place, 0.001F) << maker.instructions;
    EXPECT_LT(gap.turn, 0.2F * kDegree) << maker.instructions;
  }
}

}  // namespace
}  // namespace gestura::impl
