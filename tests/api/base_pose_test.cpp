#include <gmock/gmock.h>

#include <cstring>

#include "allocations.hpp"
#include "core/math.hpp"
#include "gestura/gestura.hpp"
#include "support/files.hpp"

namespace gestura {
namespace {
using impl::kDegree;
using impl::Vec3;
using test::errorOf;
using testing::HasSubstr;

constexpr double kFps = 60;

/// The frames of a performance, by bone.
struct Film {
  Rig rig;
  std::vector<std::vector<JointPose>> local;
  std::vector<std::vector<WorldMatrix>> world;

  explicit Film(Rig of) : rig(std::move(of)) {}
  Film(Rig of, const Animation& animation) : rig(std::move(of)) {
    for (std::size_t frame = 0; frame < animation.frameCount(); ++frame) {
      addFrame();
      animation.pose(frame, local.back(), world.back());
    }
  }

  void addFrame() {
    local.emplace_back(rig.jointCount());
    world.emplace_back(rig.jointCount());
  }

  int size() const { return static_cast<int>(local.size()); }
  Vec3 at(const char* bone, int frame) const {
    const WorldMatrix& matrix = world.at(frame).at(rig.findBone(bone));
    return {matrix[12], matrix[13], matrix[14]};
  }

  /// How far the bone goes forwards and back.
  float swing(const char* bone, int from, int to) const {
    std::vector<float> depths;
    for (int frame = from; frame < to; ++frame) depths.push_back(at(bone, frame).z);
    return std::ranges::max(depths) - std::ranges::min(depths);
  }

  float peakAcceleration(const char* bone, int to) const {
    float peak = 0;
    for (int frame = 2; frame < to; ++frame)
      peak = std::max(peak, glm::length(at(bone, frame) + at(bone, frame - 2) - 2.0F * at(bone, frame - 1)));
    return peak * static_cast<float>(kFps * kFps);
  }

  /// Between the straight arm and the way to `target`.
  float degreesOff(Vec3 target, int frame) const {
    const Vec3 shoulder = at("rightUpperArm", frame);
    return impl::angleBetween(at("rightHand", frame) - shoulder, target - shoulder) / kDegree;
  }
};

bool isSame(const JointPose& a, const JointPose& b) {
  return a.translation == b.translation && a.rotation == b.rotation && a.scale == b.scale;
}

/// A host whose own animation is a march on the spot, with a twisting trunk.
class OverAMarch : public testing::Test {
 protected:
  std::vector<JointPose> march(double time) const {
    std::vector<JointPose> pose = rig.tPose();
    const auto turn = [&](const char* bone, impl::Quat by) {
      pose[rig.findBone(bone)].rotation = {by.x, by.y, by.z, by.w};
    };
    const auto swing = static_cast<float>(0.35 * std::sin(2 * impl::kPi * time));
    const auto about = [](Vec3 axis, float angle) { return glm::angleAxis(angle, axis); };
    turn("spine", about(impl::kY, 0.3F * swing) * about(impl::kX, 0.15F));
    turn("leftUpperLeg", about(impl::kX, -swing));
    turn("rightUpperLeg", about(impl::kX, swing));
    turn("leftUpperArm", about(impl::kX, swing) * about(impl::kZ, -1.35F));
    turn("rightUpperArm", about(impl::kX, -swing) * about(impl::kZ, 1.35F));
    turn("leftLowerArm", about(impl::kY, -0.4F));
    turn("rightLowerArm", about(impl::kY, 0.4F));
    return pose;
  }

  Film play(const std::string& bml, const Settings& settings = {},
            const std::function<void(Character&, int)>& each = {}) const {
    Character character(repertoire, {settings});
    Film film(rig);
    for (int frame = 0; frame < 6 * kFps; ++frame) {
      character.advance(frame > 0 ? 1 / kFps : 0);
      character.setBase(march(frame / kFps));
      if (frame == 10 && !bml.empty()) character.perform(Script::parse(bml));
      if (each) each(character, frame);
      film.addFrame();
      character.pose(film.local.back(), film.world.back());
    }
    return film;
  }

  void expectTheHosts(const Film& film, const char* bone, int from, int to) const {
    for (int frame = from; frame < to; ++frame)
      ASSERT_TRUE(isSame(film.local[frame][rig.findBone(bone)], march(frame / kFps)[rig.findBone(bone)]))
          << bone << " in frame " << frame;
  }

  Rig rig = Rig::mannequin();
  Repertoire repertoire{rig};
  const std::string wave = "<gesture lexeme='WAVE' mode='RIGHT_HAND' stroke='1.5'/>";
};

TEST_F(OverAMarch, WhatNoBehaviourUsesIsExactlyTheHosts) {
  const Film idle = play("");
  for (int frame = 0; frame < idle.size(); ++frame)
    ASSERT_TRUE(std::ranges::equal(idle.local[frame], march(frame / kFps), isSame)) << frame;
  const Film film = play(wave);
  for (const char* bone :
       {"hips", "leftUpperLeg", "rightFoot", "leftUpperArm", "leftLowerArm", "leftIndexProximal"})
    expectTheHosts(film, bone, 0, film.size());
  expectTheHosts(film, "rightUpperArm", 5 * kFps, film.size());
}

TEST_F(OverAMarch, AnArmLeavesItAndRejoinsItWithoutAJump) {
  const Film film = play(wave);
  EXPECT_GT(film.at("rightHand", 100).y, film.at("rightUpperArm", 100).y - 0.05F);
  // A jump of 0.5 m/s would be 30 m/s² more.
  EXPECT_LT(film.peakAcceleration("rightHand", film.size()), 30);
  EXPECT_LT(film.peakAcceleration("rightLowerArm", film.size()), 30);
}

TEST_F(OverAMarch, PointingAllowsForTheRealTrunk) {
  const Film film = play("<pointing target='-1,1.6,3' mode='RIGHT_HAND' stroke='1.5' relax='3.5'/>");
  for (int frame = 100; frame < 220; ++frame) ASSERT_LT(film.degreesOff({-1, 1.6F, 3}, frame), 3) << frame;
}

TEST_F(OverAMarch, AWeightChangesLiveAndSmoothly) {
  const std::string held = "<gesture lexeme='STOP' mode='RIGHT_HAND' stroke='1' relax='5.5'/>";
  const Film film = play(held, {}, [](Character& character, int frame) {
    if (frame == 120) character.set("weight.rightArm", "0");
  });
  EXPECT_GT(film.at("rightHand", 119).y, 1.2F);
  expectTheHosts(film, "rightLowerArm", 200, film.size());
  EXPECT_LT(film.peakAcceleration("rightHand", film.size()), 40);
  expectTheHosts(play("<gesture lexeme='BOW' stroke='1.5'/>", Settings().set("weight.spine", "0")), "chest",
                 0, 300);
}

TEST_F(OverAMarch, ABusyHandStaysAndTheOtherGestures) {
  for (const char* gesture : {"lexeme='WAVE' mode='RIGHT_HAND'", "lexeme='BIG'"}) {
    const Film film =
        play(std::string("<gesture stroke='1.5' ") + gesture + "/>", Settings().set("busyHand", "right"));
    for (const char* bone : {"rightUpperArm", "rightLowerArm", "rightHand"})
      expectTheHosts(film, bone, 0, film.size());
    EXPECT_GT(film.at("leftHand", 100).y, 1.05F) << gesture;
  }
  const Film both = play(wave, Settings().set("busyHand", "both"));
  for (const char* bone : {"rightUpperArm", "leftUpperArm"}) expectTheHosts(both, bone, 0, both.size());
}

TEST_F(OverAMarch, TheDominantHandLeads) {
  for (const bool left : {false, true}) {
    const Film film = play("<gesture lexeme='WAVE' stroke='1.5'/>",
                           Settings().set("dominantHand", left ? "left" : "right"));
    EXPECT_GT(film.at(left ? "leftHand" : "rightHand", 100).y, 1.3F);
    expectTheHosts(film, left ? "rightUpperArm" : "leftUpperArm", 0, film.size());
  }
}

TEST_F(OverAMarch, AFrameAllocatesNothingAndABadPoseIsRefused) {
  Character character(repertoire);
  std::vector<JointPose> pose = march(0);
  character.setBase(pose);
  character.perform(Script::parse(wave));
  const std::size_t before = test::allocationCount();
  character.advance(1);
  character.setBase(pose);
  character.pose(pose);
  EXPECT_EQ(test::allocationCount(), before);
  EXPECT_THAT(errorOf([&] { character.setBase(std::span(pose).first(3)); }), HasSubstr("joint"));
  pose[2].rotation[0] = std::numeric_limits<float>::quiet_NaN();
  EXPECT_THAT(errorOf([&] { character.setBase(pose); }), HasSubstr("finite"));
}

TEST_F(OverAMarch, ANewPackLetsAllThatIsUnderWayCarryOn) {
  const test::Scratch scratch;
  const Repertoire wider(rig,
                         {Pack::load(scratch.write("pack.json", R"({"gestures": [{"lexeme": "KNOCK", "keys": [
    {"time": 0.8, "sync": "stroke", "at": "chest", "offset": [0.2, 0.14, 0.3], "shape": "fist"}]}]})")),
                          Pack::builtin()});
  const Film plain = play(wave);
  const Film film = play(wave, {}, [&](Character& character, int frame) {
    if (frame == 90) character.setRepertoire(wider);
    if (frame == 270)
      character.perform(Script::parse("<gesture lexeme='KNOCK' mode='RIGHT_HAND' stroke='1'/>"));
  });
  for (int frame = 0; frame < 270; ++frame)
    ASSERT_EQ(film.at("rightHand", frame), plain.at("rightHand", frame));
  EXPECT_GT(film.at("rightHand", 330).y, plain.at("rightHand", 330).y + 0.25F);
}

class OverAClip : public testing::TestWithParam<const char*> {
 protected:
  void SetUp() override { REQUIRE_CORPUS(); }

  const std::filesystem::path file = test::corpus() / "rigs" / "quaternius_ual_rigify.gltf";

  static void expectItsLegs(const Film& film, const Film& clip, int frames) {
    for (int frame = 0; frame < frames; ++frame) {
      for (const char* bone : {"hips", "leftLowerLeg", "rightLowerLeg", "leftFoot", "rightToes"})
        ASSERT_LT(glm::distance(film.at(bone, frame), clip.at(bone, frame % (clip.size() - 1))), 0.002F)
            << bone << " in frame " << frame;
    }
  }
};

TEST_P(OverAClip, LegsAndTheFreeArmKeepItAndPointingIsTrue) {
  const Rig rig = Rig::load(file);
  const Film clip(rig, Animation::convert(file, {.take = GetParam()}));
  const Script script = Script::parse(
      "<gesture lexeme='WAVE' mode='RIGHT_HAND' stroke='1.2'/>"
      "<pointing target='-1.5,1.5,3' mode='RIGHT_HAND' stroke='4' relax='6'/>");
  const Film film(rig, Animation::render(Repertoire(rig), {{script}},
                                         {.character = {Settings().setOver(file, GetParam())}}));
  expectItsLegs(film, clip, film.size());
  EXPECT_NEAR(film.swing("leftHand", 60, 180), clip.swing("leftHand", 0, clip.size()), 0.03F);
  for (int frame = 4 * kFps; frame < 6 * kFps; ++frame)
    ASSERT_LT(film.degreesOff({-1.5F, 1.5F, 3}, frame), 3) << frame;
  EXPECT_LT(film.peakAcceleration("rightHand", film.size()),
            clip.peakAcceleration("rightHand", clip.size()) + 30);
}

TEST_P(OverAClip, ALoopThatLoopsIsAPostureAsItIs) {
  const test::Scratch scratch;
  const Rig rig = Rig::load(file);
  const Animation loop = Animation::convert(file, {.take = GetParam()});
  loop.save(scratch.path("loop.glb"));
  const Pack pack =
      Pack::load(scratch.write("pack.json", R"({"postures": [{"name": "own", "clip": "loop.glb"}]})"));
  const Film film(rig, Animation::render(Repertoire(rig, {pack}), {{Script::parse("<wait duration='4'/>")}}));
  expectItsLegs(film, {rig, loop}, 4 * kFps);
}

INSTANTIATE_TEST_SUITE_P(Quaternius, OverAClip,
                         testing::Values("Walk_Loop", "Sitting_Idle_Loop", "Sprint_Loop"));

}  // namespace
}  // namespace gestura
