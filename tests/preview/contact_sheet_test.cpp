#include "preview/contact_sheet.hpp"

#include <gtest/gtest.h>

#include "body/face/face_lexicon.hpp"
#include "body/mannequin/mannequin.hpp"
#include "preview/footing.hpp"
#include "preview/image/image_codec.hpp"
#include "preview/sheet/face_view.hpp"
#include "preview/sheet/strip_motion.hpp"

namespace gestura::impl {
namespace {

/// Changes the T-pose, as the time runs from 0 to 1.
using Act = std::function<void(HumanPose&, float time)>;

void standStill(HumanPose& /*pose*/, float /*time*/) {}

Act raiseArm(Side side) {
  return [side](HumanPose& pose, float time) {
    pose.rotation[onSide(side, kLeftUpperArm)] = glm::angleAxis(outward(side) * time * kPi / 2, kZ);
  };
}

const SheetStrip kStartAndEnd{"", {{0, ""}, {1, ""}}};

struct Performer {
  Model model;
  Rig rig;

  explicit Performer(Model skeleton = mannequinSkeleton())
      : model(std::move(skeleton)), rig(model, *model.declaredBones, model.skeleton.restPose()) {
    addFigure(model, rig);
  }

  BakedMotion bake(const Act& act) const {
    BakedMotion motion{.fps = 20};
    for (int frame = 0; frame <= 20; ++frame) {
      HumanPose pose = tPose(rig.body());
      act(pose, static_cast<float>(frame) / 20);
      rig.apply(pose, motion.frames.emplace_back(model.skeleton.restPose()));
    }
    return motion;
  }

  Texture sheet(const Act& act, const std::vector<SheetStrip>& strips = {kStartAndEnd}) const {
    return decodeTexture({.bytes = contactSheetPng(model, rig, bake(act), strips)}, 1 << 16);
  }
};

int countPixels(const Texture& sheet, bool (*matches)(int red, int green, int blue)) {
  int count = 0;
  for (std::size_t i = 0; i < sheet.texels.size(); i += 4)
    count += matches(sheet.texels[i], sheet.texels[i + 1], sheet.texels[i + 2]) ? 1 : 0;
  return count;
}

bool isWood(int red, int green, int blue) { return red > green + 15 && green > blue + 15; }
bool isBlue(int red, int /*green*/, int blue) { return blue > red + 100; }
bool isMagenta(int red, int green, int blue) { return red > green + 100 && blue > green + 60; }
bool isAlarmRed(int red, int green, int blue) { return red > green + 110 && blue < green + 30; }

TEST(ContactSheet, EachWristLeavesATrailInItsOwnColour) {
  const Performer performer;
  const Texture left = performer.sheet(raiseArm(kLeft)), right = performer.sheet(raiseArm(kRight));
  EXPECT_GT(countPixels(left, isBlue), countPixels(right, isBlue) + 200);
  EXPECT_GT(countPixels(right, isMagenta), countPixels(left, isMagenta) + 200);
}

TEST(ContactSheet, SunkenFeetAreMarked) {
  const Performer performer;
  EXPECT_EQ(countPixels(performer.sheet(standStill), isAlarmRed), 0);
  EXPECT_GT(countPixels(performer.sheet([](HumanPose& pose, float) { pose.hips.y -= 0.04F; }), isAlarmRed),
            200);
}

TEST(ContactSheet, LooksTheSameWhereverTheModelStandsAndFaces) {
  Model elsewhere = mannequinSkeleton();
  placeModel(elsewhere, 1, glm::angleAxis(kPi / 2, kY), {4, 0, -3});
  const Texture home = Performer().sheet(raiseArm(kLeft)), away = Performer(elsewhere).sheet(raiseArm(kLeft));
  ASSERT_EQ(away.texels.size(), home.texels.size());
  int different = 0;
  for (std::size_t i = 0; i < home.texels.size(); ++i)
    different += std::abs(home.texels[i] - away.texels[i]) > 40 ? 1 : 0;
  EXPECT_LT(different, 100);
}

TEST(ContactSheet, ACharacterThatWalksAwayStaysAsLarge) {
  const Performer performer;
  const int standing = countPixels(performer.sheet(standStill), isWood);
  const Texture walking =
      performer.sheet([](HumanPose& pose, float time) { pose.hips += time * Vec3(5, 0, 9); });
  EXPECT_GT(standing, 30000);
  EXPECT_NEAR(countPixels(walking, isWood), standing, 0.02 * standing);
}

TEST(ContactSheet, AHeldPropStaysOutOfTheCloseUps) {
  Performer performer;
  performer.model.materials.push_back({.color = {0, 1, 0, 1}});
  performer.model.meshes.push_back({.node = performer.rig.bones()[kLeftHand],
                                    .material = static_cast<int>(performer.model.materials.size()) - 1,
                                    .positions = {{0, -0.1F, 0.1F}, {0.2F, -0.1F, 0.1F}, {0.1F, 0.1F, 0.1F}},
                                    .indices = {0, 1, 2}});
  const int green = countPixels(performer.sheet(standStill), [](int r, int g, int b) { return g > r + b; });
  // 0.02 square metres, twice, at about 190 pixels to the metre. One close-up would add over 10,000.
  EXPECT_NEAR(green, 1450, 300);
}

TEST(ContactSheet, NoStripsShowsTheFirstFrame) {
  const Performer performer;
  EXPECT_EQ(performer.sheet(raiseArm(kLeft), {}).texels,
            performer.sheet(standStill, {{"", {{0, ""}}}}).texels);
}

TEST(ContactSheet, ManyStripsFitABoundedPicture) {
  Performer performer;
  performer.model.meshes.clear();
  const Texture sheet = performer.sheet(standStill, std::vector<SheetStrip>(60, {"A", {{0, "a"}}}));
  EXPECT_LT(sheet.width * sheet.height, 36e6);
  EXPECT_LT(std::max(sheet.width, sheet.height), 16384);
}

TEST(Footing, IsTheFloorThatAPelvisCentredSkeletonIsMovedOn) {
  Model centred = mannequinSkeleton();
  placeModel(centred, 1, kNoRotation, {0, -0.96F, 0});
  const Performer performer(centred);
  EXPECT_NEAR(footing(performer.rig, performer.bake(standStill)).position.y, -0.96, 0.03);
  EXPECT_EQ(
      footing(performer.rig, performer.bake([](HumanPose& pose, float) { pose.hips.y += 0.96F; })).position.y,
      0);
}

TEST(ContactSheet, ManyStripsBecomeAnOverviewAndReportProgress) {
  const Performer performer;
  std::vector<double> progress;
  const std::string png = contactSheetPng(performer.model, performer.rig, performer.bake(standStill),
                                          std::vector(32, kStartAndEnd),
                                          {.onProgress = [&](double done) { progress.push_back(done); }});
  const Texture sheet = decodeTexture({.bytes = png}, 1 << 16);
  EXPECT_LT(sheet.width * sheet.height, 32 * 240 * 240);
  EXPECT_GT(countPixels(sheet, isWood), 32 * 2000);
  EXPECT_EQ(progress.size(), 32U);
  EXPECT_EQ(progress.back(), 1);
}

/// How many pixels of the mannequin's face are the white of eyes and teeth, and how many are dark.
std::pair<int, int> whiteAndDark(const FacePose& face) {
  static const Performer kPerformer;
  const FaceRig rig(kPerformer.model, kPerformer.rig.bones());
  const Subject subject(kPerformer.model, {});
  const Reel reel({.frames = {kPerformer.rig.tPose()}}, {face});
  const Still still{.vertices = subject.posed(reel[0], {&rig, &reel}), .joints = standardBody().joint};
  const Texture picture =
      decodeTexture({.bytes = pngBytes(faceView(subject, kPerformer.rig, still, kZ, 200, 240))}, 1 << 16);
  return {
      countPixels(picture, [](int red, int, int blue) { return red > 170 && red > blue && red < blue + 30; }),
      countPixels(picture, [](int red, int, int) { return red < 90; })};
}

TEST(FaceView, TheMannequinShutsItsEyesAndOpensItsMouth) {
  const auto [white, dark] = whiteAndDark({});
  const FacePose shut = faceLexeme("CLOSE_EYES").value();
  const auto [whiteShut, darkShut] = whiteAndDark(shut);
  EXPECT_LT(whiteShut, white - 60);
  const int darkHalfShut = whiteAndDark(blend(FacePose(), shut, 0.5F)).second;
  EXPECT_TRUE(darkShut < darkHalfShut && darkHalfShut < dark);

  FacePose speaking;
  speaking[Viseme::Aa] = 1;
  EXPECT_GT(whiteAndDark(speaking).first, white + 50);
  EXPECT_GT(whiteAndDark(speaking).second, dark + 200);
}

TEST(StripMotion, FindsTheBusierArmAndFramesItsReach) {
  const Performer performer;
  const Subject subject(performer.model, performer.rig.placement());
  for (const Side side : kSides) {
    const BakedMotion motion = performer.bake(raiseArm(side));
    const StripMotion strip(subject, performer.rig, motion, kStartAndEnd.moments);
    EXPECT_EQ(strip.busierSide(), side);
    EXPECT_LT(glm::distance(strip.trail(side).back(), Vec3(0.185F * outward(side), 1.42F + 0.55F, -0.02F)),
              0.001);
    EXPECT_NEAR(strip.bounds().high.y, 1.42 + 0.55 + 0.187, 0.005);
  }
}

}  // namespace
}  // namespace gestura::impl
