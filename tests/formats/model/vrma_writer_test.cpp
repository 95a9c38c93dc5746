#include "body/rig/avatar.hpp"
#include "formats/model/gltf/source.hpp"
#include "formats/model/model_test.hpp"
#include "support/written.hpp"

namespace gestura::impl {
namespace {

/// The standard body, facing -Z, with its left arm 30 degrees down. Each node has its bone's index.
Model turnedFigure() {
  const Body body = standardBody();
  Model model;
  for (const Bone bone : kBones) {
    model.skeleton.nodes.push_back({.name = std::string(boneName(bone)),
                                    .parent = bone == kHips ? kNoNode : parentOf(bone),
                                    .rest = {bone == kHips ? body.joint[bone] : body.offset(bone)}});
  }
  model.skeleton.nodes[kLeftUpperArm].rest.rotation = turn(-30, kZ);
  placeModel(model, 1, turn(180, kY), Vec3(0));
  return model;
}

class VrmaWriter : public ModelTest {
 protected:
  /// The figure steps forward, lowers its arm by 20 degrees more, turns an eye and stretches its neck.
  Model write(const Model& figure) {
    const Avatar avatar = makeAvatar(figure);
    BakedMotion motion{.fps = 1, .frames = std::vector(2, avatar.model.skeleton.restPose())};
    Pose& last = motion.frames[1];
    last[kHips].translation.z -= 0.5F;
    last[kLeftUpperArm].rotation = turn(-50, kZ);
    last[kLeftEye].rotation = turn(10, kY);
    last[kHead].translation.y += 0.01F;
    return read("out.vrma", vrmaBytes(avatar.model, avatar.rig, motion));
  }

  /// How far the left upper arm points below +X.
  static float armDrop(const Model& model, float time) {
    const Vec3 arm = positionOf(model, "leftLowerArm", time) - positionOf(model, "leftUpperArm", time);
    return std::atan2(-arm.y, arm.x) / kDegree;
  }
};

TEST_F(VrmaWriter, RestsInATPoseAndFacesForward) {
  Model written = write(turnedFigure());
  EXPECT_EQ(written.format, "VRMA");
  EXPECT_EQ(written.gltf->json["extensions"]["VRMC_vrm_animation"]["specVersion"], "1.0");
  EXPECT_NEAR(armDrop(written, 1), 50, 0.1);
  EXPECT_THAT(positionOf(written, "hips", 1) - positionOf(written, "hips", 0), isAt(0, 0, 0.5F));
  written.clips.clear();
  EXPECT_NEAR(armDrop(written, 0), 0, 0.1);
  EXPECT_NEAR(positionOf(written, "hips").y, standardBody().joint[kHips].y, 0.03);
}

TEST_F(VrmaWriter, LeavesOutTheEyesAndTranslatesOnlyTheHips) {
  const Model written = write(turnedFigure());
  const BoneMap bones = written.declaredBones.value();
  EXPECT_FALSE(bones.has(kLeftEye));
  EXPECT_TRUE(bones.has(kRightThumbMetacarpal));
  for (const NodeTrack& track : written.clips.at(0).tracks) {
    EXPECT_EQ(track.translation.times.empty(), track.node != bones[kHips]);
  }
}

TEST_F(VrmaWriter, RotationsOfAVrmCountFromItsOwnRestPose) {
  Model figure = turnedFigure();
  figure.declaredBones.emplace();
  for (const Bone bone : kBones) (*figure.declaredBones)[bone] = bone;
  const Model written = write(figure);
  const Quat arm =
      samplePose(written.skeleton, written.clips.at(0), 1)[(*written.declaredBones)[kLeftUpperArm]].rotation;
  EXPECT_LT(angleBetween(arm, turn(-20, kZ)), 1e-3F);
}

}  // namespace
}  // namespace gestura::impl
