#include "gestura/motion_file.hpp"

#include "support/files.hpp"

namespace gestura {
namespace {
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Pair;

constexpr std::string_view kSkm = R"(# A note
SkMotion name "wave"
channels 2
base YPos
left arm Quat
frames 3
kt 1 fr 2 0 0 0.5
kt 1.5 fr 3 0 0 0.25 # Another
kt 2 fr 4 0 0 0.125
emphasis time: 1.5
heel strike: "0.2 0.4"
)";

TEST(MotionFile, GivesWhatASkmStoresWithoutItsSkeleton) {
  const test::Scratch scratch;
  const MotionFile motion = MotionFile::load(scratch.write("a.skm", kSkm));
  EXPECT_EQ(MotionFile::nameOf(scratch.path("a.skm")), "wave");
  EXPECT_THAT(motion.times(), ElementsAre(1, 1.5, 2));
  EXPECT_THAT(motion.channels(),
              ElementsAre(testing::FieldsAre("base", "YPos"), testing::FieldsAre("left arm", "Quat")));
  EXPECT_THAT(motion.syncPoints(), ElementsAre(Pair("stroke", 0.5)));
  EXPECT_THAT(motion.metadata(), ElementsAre(Pair("heel strike", "0.2 0.4")));
}

TEST(MotionFile, EditsASkmAndScalesOnlyItsPositions) {
  const test::Scratch scratch;
  const MotionFile motion = MotionFile::load(scratch.write("a.skm", kSkm));
  EXPECT_EQ(motion.encode({.speed = 2, .trimStart = 1, .scale = 10, .renamed = {{"base", "hips"}}}),
            "SkMotion\nchannels 2\n\"hips\" YPos\n\"left arm\" Quat\nframes 2\n"
            "kt 0 fr 30 0 0 0.25 \nkt 0.25 fr 40 0 0 0.125 \n");
  EXPECT_THAT(test::errorOf([&] { motion.encode({.trimStart = 1, .trimEnd = 2}); }),
              HasSubstr("has 3 frames"));
  EXPECT_THAT(test::errorOf([&] { motion.encode({.speed = 0}); }), HasSubstr("above 0"));
}

TEST(MotionFile, TrimsAndRetimesABvh) {
  const test::Scratch scratch;
  const std::string header =
      "HIERARCHY\nROOT hips\n{ OFFSET 0 1 0 CHANNELS 2 Xrotation Yrotation }\nMOTION\n";
  const MotionFile motion =
      MotionFile::load(scratch.write("a.bvh", header + "Frames: 3\nFrame Time: 0.1\n1 2\n3 4\n5 6\n"));
  EXPECT_THAT(motion.times(), ElementsAre(0, 0.1, 0.2));
  EXPECT_EQ(motion.encode({.speed = 0.5, .trimEnd = 1}), header + "Frames: 2\nFrame Time: 0.2\n1 2\n3 4\n");
}

TEST(MotionFile, ADamagedFileHasANameButDoesNotLoad) {
  const test::Scratch scratch;
  EXPECT_EQ(MotionFile::nameOf(scratch.write("empty.skm", "")), "empty");
  const auto cut = scratch.write("cut.skm", kSkm.substr(0, kSkm.find("kt 2")));
  EXPECT_THAT(test::errorOf([&] { MotionFile::load(cut); }), HasSubstr("cut.skm:8: the file is truncated"));
}

}  // namespace
}  // namespace gestura
