#include "formats/model/model_test.hpp"

namespace gestura::impl {
namespace {

const std::string kSkeleton = R"(# Units: cm  Joints: 3
set_name arm
skeleton
root base
{ offset 0 100 0
  channel XPos 0 free
  channel YPos 0 lim -5 5
  channel Quat
  visgeo "base.srm"
  joint elbow
  { offset 10 0 0
    prerot axis 0 0 1 ang 90
    channel Quat
    joint wrist
    { offset 20 0 0
      prerot axis 0 0 0 ang 45
    }
  }
}
end
)";

const std::string kMotion = R"(SkMotion
name "Inner Name"
channels 4
base XPos
elbow Quat
wrist Quat
tail Quat
frames 2
kt 0 fr 0 0 0 0 0 0 0 0 0 0
kt 0.041667 fr 3e0 0 1.5707963 0 1 1 1 2 2 2
)";

class SmartBody : public ModelTest {
 protected:
  SmartBody() { scratch.write("arm.sk", kSkeleton); }

  /// The wrist at rest, when the elbow has `items` in place of its prerot and channel.
  Vec3 wristWith(std::string_view items) {
    const std::string text = replaced(kSkeleton, "prerot axis 0 0 1 ang 90\n    channel Quat", items);
    return positionOf(read("arm.sk", text), "wrist");
  }

  ClipMarks marksOf(const std::string& trailer) { return read("a.skm", kMotion + trailer).clips.at(0).marks; }
};

TEST_F(SmartBody, APrerotTurnsTheChildrenButNotTheJointsOwnOffset) {
  const Model model = read("arm.sk", kSkeleton);
  EXPECT_THAT(positionOf(model, "elbow"), isAt(10, 100, 0));
  EXPECT_THAT(positionOf(model, "wrist"), isAt(10, 120, 0));
  EXPECT_EQ(model.skeleton.nodes[2].rest.rotation, kNoRotation);
  EXPECT_EQ(model.metresPerUnit, 0.01F);
}

TEST_F(SmartBody, RotationsMultiplyFromPrerotToPostrot) {
  EXPECT_THAT(wristWith("prerot axis 1 0 0 ang 90 FRAMEROT axis 0 0 2 ang 90"), isAt(10, 100, 20));
  EXPECT_THAT(wristWith("postrot axis 0 0 1 ang 90 prerot axis 1 0 0 ang 90"), isAt(10, 100, 20));
}

TEST_F(SmartBody, TheFirstNamedEulerAxisIsAppliedFirst) {
  const std::string channels = " channel XRot 90 free channel YRot 90 -180 180";
  EXPECT_THAT(wristWith("euler XYZ" + channels), isAt(10, 100, -20));
  EXPECT_THAT(wristWith("euler YXZ" + channels), isAt(10, 120, 0));
  EXPECT_THAT(wristWith("euler ZY channel ZRot 90 free channel YRot 90 free"), isAt(10, 120, 0));
}

TEST_F(SmartBody, TwistComesBeforeSwing) {
  EXPECT_THAT(wristWith("channel Swing axis 1 0 ang 90 lim 90 90 channel Twist 90 free"), isAt(10, 100, 20));
}

TEST_F(SmartBody, AlignTurnsAVectorOntoABone) {
  const auto wrist = [&](const std::string& mode) {
    const std::string statement = "joint elbow { align " + mode + " 0 1 0 }\nend";
    return positionOf(read("arm.sk", replaced(replaced(kSkeleton, "ang 90", "ang 0"), "end", statement)),
                      "wrist");
  };
  EXPECT_THAT(wrist("pre"), isAt(10, 80, 0));
  EXPECT_THAT(wrist("post"), isAt(10, 120, 0));
  EXPECT_THAT(wrist("preinv"), isAt(30, 100, 0));
}

TEST_F(SmartBody, AJointListGivesPlacesInTheWorld) {
  const Model model = read("list.sk", R"(add_path "geometry" set_scale 2 joint_list {
    base { center 0 1 0 modelrot axis 0 1 0 ang 9 }
    head : base { center 0 3 0 channel XPos 1 free }
    } set_collision_free_pairs base head; end)");
  EXPECT_THAT(positionOf(model, "head"), isAt(2, 6, 0));
  EXPECT_FALSE(model.metresPerUnit);
}

TEST_F(SmartBody, AMotionAddsPositionsAndTurnsByRotationVectors) {
  const Model model = read("a.skm", kMotion);
  const Clip& clip = model.clips.at(0);
  EXPECT_EQ(clip.name, "Inner Name");
  EXPECT_EQ(clip.frameRate, 24);
  EXPECT_THAT(positionOf(model, "wrist", 1), isAt(13, 100, -20));
  EXPECT_EQ(samplePose(model.skeleton, clip, 1)[2].rotation, kNoRotation) << "the wrist has no channel";
  EXPECT_THAT(warnings.messages, IsEmpty());
}

TEST_F(SmartBody, AMotionWithoutANameTakesTheFiles) {
  const Model model = read("wave.skm", "knmotion channels 1 elbow ZRot frames 1 kt 2 fr 90");
  EXPECT_EQ(model.clips.at(0).name, "wave");
  EXPECT_THAT(positionOf(model, "wrist"), isAt(-10, 100, 0));
}

TEST_F(SmartBody, EverySpellingOfTheMarksIsRead) {
  for (const char* trailer :
       {"ready time: 1\nstrokeStart time: 2\nemphasis time: 3\nstroke time: 4\nrelax time: 5",
        "relaxTime: 5\r\nstrokeTime: 4\r\nemphasisTime: 3\r\nstrokeStartTime: 2\r\nreadyTime: 1\r\n",
        "READY time : 1\nstroke_start time: 2\nstroke_emphasis time: 3\nstroke_end time: 4\nrelax time: 5"}) {
    EXPECT_THAT(marksOf(trailer).sync, ElementsAre(1, 2, 3, 4, 5)) << trailer;
  }
}

TEST_F(SmartBody, MarksAreNotRepaired) {
  const ClipMarks marks = marksOf(
      "emphasis time: 9\nstrokeEnd time: 0\nheelStrikeLf: \"1 2\"\n"
      "noise_joints: \"l_shouder r_elbow\"\nnoise_scale: \"0.05\"\nnoise_frequency: 0.015\n");
  EXPECT_THAT(marks.sync, ElementsAre(std::nullopt, std::nullopt, 9, 0, std::nullopt));
  EXPECT_THAT(marks.noiseJoints, ElementsAre("l_shouder", "r_elbow"));
  EXPECT_EQ(marks.noiseScale, 0.05F);
  EXPECT_EQ(marks.noiseFrequency, 0.015F);
}

TEST_F(SmartBody, AMotionNeedsOneSkeletonThatFits) {
  const auto other = scratch.write("other.sk", "skeleton root hips { channel Quat } end");
  EXPECT_THAT(errorReading("a.skm", kMotion), HasSubstr("pass --skeleton"));
  EXPECT_THAT(errorReading("alone/a.skm", kMotion), HasSubstr("no .sk file"));
  EXPECT_EQ(readModel(scratch.path("a.skm"), {.skeleton = scratch.path("arm.sk")}).skeleton.size(), 3);
  EXPECT_THAT(test::errorOf([&] { readModel(scratch.path("a.skm"), {.skeleton = other}); }),
              HasSubstr("a.skm:3: 4 of the 4 channels"));
}

TEST_F(SmartBody, ErrorsNameTheLineAndTheCause) {
  const auto error = [&](std::string_view from, std::string_view to) {
    return errorReading("a.skm", replaced(kMotion, from, to));
  };
  EXPECT_THAT(error("frames 2", "frames 999999"), HasSubstr("a.skm:10: the file is truncated"));
  EXPECT_THAT(error("elbow Quat", "elbow Quad"), HasSubstr("a.skm:5: \"Quad\" is not a channel type"));
  EXPECT_THAT(error("kt 0.04", "kt -0.04"), HasSubstr("a.skm:10: this frame is earlier"));
  EXPECT_THAT(error("kt 0 fr", "kt 0 fr 0"), HasSubstr("a.skm:9: this frame has more values"));
  EXPECT_THAT(error("kt 0 fr 0", "kt 0 fr"), HasSubstr("a.skm:9: this frame has fewer values"));
  EXPECT_THAT(errorReading("a.skm", kMotion + "ready time: soon"),
              HasSubstr("a.skm:11: \"ready time\" needs"));
  EXPECT_THAT(errorReading("b.sk", replaced(kSkeleton, "offset 10", "ofset 10")),
              HasSubstr("b.sk:11: expected"));
}

TEST_F(SmartBody, EveryTruncationIsAnError) {
  expectTruncationsFail("a.skm", kMotion, kMotion.size() - 1);
  expectTruncationsFail("b.sk", kSkeleton, kSkeleton.rfind('}'));
}

TEST_F(SmartBody, OtherExtensionsAreRefused) {
  EXPECT_TRUE(isModelFile("Brad.SKM"));
  EXPECT_FALSE(isModelFile("Brad.skmb"));
  EXPECT_THAT(errorReading("a.obj", "v 0 0 0"), HasSubstr("a.obj: not a character or motion file"));
}

}  // namespace
}  // namespace gestura::impl
