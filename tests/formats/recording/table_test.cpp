#include "formats/recording/tracked_person.hpp"

namespace gestura {
namespace {

using test::TrackedPerson;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

std::string replacedAll(std::string text, const std::string& from, const std::string& to) {
  for (std::size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size())
    text.replace(at, from.size(), to);
  return text;
}

class RecordingTable : public testing::Test {
 protected:
  Recording read(const std::string& text, RecordingOptions options = {}) {
    options.onWarning = warnings.handler();
    return Recording::parse(text, options);
  }

  std::string problem(const std::string& text, const RecordingOptions& options = {}) {
    return test::errorOf([&] { read(text, options); });
  }

  /// A Kinect v2's positions, after a clock.
  std::string timed(double first, double step) const {
    return TrackedPerson::eachFrame([&](int frame) { return row(first + step * frame, frame); });
  }

  std::string row(double time, int frame) const {
    return fmt::format("{:.4f},{}", time, kinect.joints(frame, "{x},{y},{z}", ","));
  }

  void TearDown() override { EXPECT_THAT(warnings.messages, testing::IsEmpty()); }
  std::vector<std::string> takeWarnings() { return std::exchange(warnings.messages, {}); }

  const TrackedPerson kinect{"kinect-v2"};
  test::Warnings warnings;
};

TEST_F(RecordingTable, LosesNoRowOrJointInSilence) {
  const std::string header = "time," + kinect.joints(0, "{name}_x,{name}_y,{name}_z", ",") + "\n";
  const std::string dashes = replacedAll(std::string(75, '-'), "-", "-,") + "-\n";
  const std::string rows = timed(0, 1.0 / 30);
  EXPECT_TRUE(kinect.isIn(read(header + dashes + rows), {}));
  EXPECT_EQ(read(header + "#N/A" + rows.substr(rows.find(','))).frameCount(), TrackedPerson::kFrames);
  EXPECT_THAT(problem(header + "#DIV/0!" + rows.substr(rows.find(','))), HasSubstr(":2: \"#DIV/0!\""));
  read(replacedAll(header, "FootRight_z", "other") + rows);
  EXPECT_THAT(takeWarnings(), ElementsAre(HasSubstr("FootRight lacks a column")));
}

TEST_F(RecordingTable, RefusesWhatIsPastTheLimits) {
  const std::string table = timed(0, 0.033) + "\n";
  EXPECT_THAT(problem(table + row(3000, 0)), AllOf(HasSubstr(":13:"), HasSubstr("limit of 600 s")));
  EXPECT_EQ(read(table + row(500, 0)).frameCount(), 13);
  EXPECT_THAT(problem(table + row(1e300, 0)), AllOf(HasSubstr(":13:"), HasSubstr("limit of 1e+20")));
  EXPECT_THAT(problem(table + std::string(2'000'000, '1')),
              AllOf(HasSubstr(":13:"), HasSubstr("bytes in a row")));
  EXPECT_THAT(problem(replacedAll(std::string(21'000, 'x'), "x", "2,")), HasSubstr("20,000 columns"));
}

TEST_F(RecordingTable, FindsTheDeviceAndTheLayoutFromTheBody) {
  struct Layout {
    std::string start;
    std::string joint;
    std::string between;
    float unit;
    TrackedPerson::Expected expected;
  };
  const std::vector<Layout> layouts{
      {"", "{x},{y},{z}", ",", 1, {}},
      {"{} ", "{x} {y} {z} 1", " ", 0.001F, {}},
      {"{};", "{x};{y};{z};{state}", ";", 0.01F, {.states = true}},
      {"{}\t1\t", "{state}\t{x}\t{y}\t{z}", "\t", 0.001F, {.states = true}},
      {"{},1,", "{x},{y},{z},{state}", ",", 1, {.states = true}},
      {"", "{x} {y} {z}", ";", 1, {}},
      {"", "({x}, {y}, {z})", ",", 1, {}},
      {"{},", "{x},{y},{z},{qx},{qy},{qz},{qw}", ",", 1, {.orientations = true}},
      {"", "{state},{qw},{qx},{qy},{qz},{x},{y},{z}", ",", 1, {.states = true, .orientations = true}}};
  for (const char* name : {"kinect-v1", "kinect-v2", "azure-kinect", "openni-15", "nite2", "mediapipe"}) {
    const TrackedPerson person(name);
    for (const Layout& layout : layouts) {
      const std::string text = TrackedPerson::eachFrame([&](int frame) {
        return fmt::format(fmt::runtime(layout.start), frame) +
               person.joints(frame, layout.joint, layout.between, layout.unit);
      });
      SCOPED_TRACE(std::string(name) + " " + layout.start + layout.joint);
      EXPECT_TRUE(person.isIn(read(text), layout.expected));
    }
  }
}

TEST_F(RecordingTable, ReadsAllXsThenAllYsThenAllZs) {
  const std::string text = TrackedPerson::eachFrame([&](int frame) {
    return kinect.joints(frame, "{x}", ",") + "," + kinect.joints(frame, "{y}", ",") + "," +
           kinect.joints(frame, "{z}", ",");
  });
  EXPECT_TRUE(kinect.isIn(read(text), {}));
}

TEST_F(RecordingTable, FollowsTheHeaderHoweverItIsSpelt) {
  const auto rows = [&](const std::string& pattern) {
    return TrackedPerson::eachFrame([&](int frame) {
      return fmt::format("{},walk on,{}", 40 * frame, kinect.joints(frame, pattern, ","));
    });
  };
  const auto header = [&](const std::string& pattern) {
    return "Time (ms),label," + kinect.joints(0, pattern, ",") + "\n";
  };
  EXPECT_TRUE(kinect.isIn(read(header("{name}Z,{name}X,{name}Y") + rows("{z},{x},{y}")), {25}));
  EXPECT_TRUE(kinect.isIn(read(header("x{n},y{n},z{n},v{n}") + rows("{x},{y},{z},{state}")), {25, true}));
  EXPECT_TRUE(kinect.isIn(read(header("{name}") + rows("{x} {y} {z}")), {25}));
  EXPECT_TRUE(kinect.isIn(read(header("{name}.depthX,{name}.Position.X,{name}.Position.Y,{name}.Position.Z,{"
                                      "name}_qw,{name}_qx,{name}_qy,{name}_qz") +
                               rows("312,{x},{y},{z},{qw},{qx},{qy},{qz}")),
                          {.rate = 25, .orientations = true}));
  const std::string inWords =
      replacedAll(replacedAll(rows("{x},{y},{z},s{state}"), "s1", "Inferred"), "s2", "Tracked");
  EXPECT_TRUE(kinect.isIn(
      read(impl::uppered(header("{name} (x),{name} (y),{name} (z),{name} state")) + inWords), {25, true}));
}

TEST_F(RecordingTable, TakesTheJointsThatAHeaderNamesInAnyOrder) {
  std::string text;
  std::string numbers;
  const std::vector<std::pair<std::string, int>> joints{
      {"right_wrist", 10}, {"r_elbow", 9},       {"rightshoulder", 8}, {"LeftWrist", 6},
      {"elbow_l", 5},      {"SHOULDER_LEFT", 4}, {"SpineShoulder", 20}};
  for (const auto& [name, joint] : joints) {
    const impl::Vec3 p = kinect.position(0, joint);
    text += fmt::format("{0}_x,{0}_y,{0}_z,", name);
    numbers += fmt::format("{},{},{},", p.x, p.y, p.z);
  }
  const Recording recording = read(text + "\n" + numbers);
  EXPECT_EQ(recording.device().name(), "kinect-v2");
  ASSERT_EQ(recording.device().jointCount(), 7);
  EXPECT_EQ(recording.device().jointName(5), "WristRight");
  EXPECT_FLOAT_EQ(recording.frame(0)[0].joints[5].position[1], kinect.position(0, 10).y);
  EXPECT_EQ(Recording::parse(recording.take()).take(), recording.take());
}

TEST_F(RecordingTable, ReadsArff) {
  const TrackedPerson person("openni-15");
  const std::string text =
      "% People\n@relation poses\n\n@attribute h_stamp numeric\n" +
      person.joints(
          0,
          "@attribute {name}_pos_x numeric\n@ATTRIBUTE '{name} pos y' real\n@attribute {name}_pos_z numeric",
          "\n") +
      "\n@attribute pose {STAND,SIT}\n@data\n" + TrackedPerson::eachFrame([&](int frame) {
        return fmt::format("{:.3f},{},STAND", 1324380605.0 + 0.05 * frame,
                           person.joints(frame, "{x},{y},{z}", ","));
      });
  const Recording recording = read(text);
  EXPECT_TRUE(person.isIn(recording, {20}));
  EXPECT_EQ(recording.device().name(), "openni");
}

TEST_F(RecordingTable, IsTheSameHoweverItWasSaved) {
  const std::string clean = timed(0, 0.04);
  const std::string semicolons = replacedAll(clean, ",", ";");
  std::string counted = "0";
  for (int column = 1; column < 76; ++column) counted += fmt::format(",{}", column);
  for (const std::string& text :
       {"\xEF\xBB\xBF" + replacedAll(clean, "\n", "\r\n"), replacedAll(clean, "\n", "\r"),
        replacedAll(clean, "\n", ",\n\n,,,\n"),
        "Take 3, 2024-01-02\n# by the window\n" + clean + "\nTotal,12\n", replacedAll(semicolons, ".", ","),
        '"' + replacedAll(replacedAll(replacedAll(clean, ",", "\",\""), "\n", "\"\n\""), ".", ",") + '"',
        replacedAll(replacedAll(clean, ",", "  "), ".", ","),
        "[" + replacedAll(replacedAll(clean, ",", ", "), "\n", "]\n[") + "]",
        counted.append("\n").append(clean)}) {
    EXPECT_TRUE(kinect.isIn(read(text), {25})) << text.substr(0, 80);
  }
}

TEST_F(RecordingTable, WorksOutTheUnitOfTime) {
  EXPECT_TRUE(kinect.isIn(read(timed(1.7e9, 0.05)), {20}));
  EXPECT_TRUE(kinect.isIn(read(timed(500, 100)), {10}));
  EXPECT_TRUE(kinect.isIn(read(timed(1.7e15, 66667)), {15}));
  EXPECT_TRUE(kinect.isIn(read(timed(9e10, 333333)), {30}));
  EXPECT_TRUE(kinect.isIn(read(timed(0, 2e7)), {50}));
  EXPECT_TRUE(kinect.isIn(read(timed(7, 2)), {15}));
  EXPECT_TRUE(kinect.isIn(read(timed(7, 1), {.rate = 24}), {24}));
  const auto stamped = [&](const std::string& pattern) {
    return TrackedPerson::eachFrame([&](int frame) {
      return fmt::format(fmt::runtime(pattern), 40 * frame) + kinect.joints(frame, "{x},{y},{z}", ",");
    });
  };
  EXPECT_TRUE(kinect.isIn(read(stamped("2024-01-02 13:05:59.{:03},")), {25}));
  EXPECT_TRUE(kinect.isIn(read(stamped("\"1,704,200,759,{:03}\",")), {25}));
}

TEST_F(RecordingTable, AsksWhenTheClockIsInDoubt) {
  EXPECT_THAT(
      problem(timed(0, 100000)),
      AllOf(HasSubstr("10 frames a second in us or 100 frames a second in ticks"), HasSubstr("--time-unit")));
  EXPECT_TRUE(kinect.isIn(read(timed(0, 100000), {.secondsPerUnit = 1e-6}), {10}));
  EXPECT_THAT(problem(timed(0, 0.04) + "\n" + row(1e6, 0)),
              AllOf(HasSubstr(":13:"), HasSubstr("four hours")));
}

TEST_F(RecordingTable, KeepsGapsAndZeroRowsAndDropsRepeats) {
  const std::string zeros = "0," + kinect.joints(0, "0,0,0", ",") + "\n";
  std::string text = zeros + zeros;
  for (const int frame : {0, 1, 1, 2, 3, 4, 5}) text += row(1.7e15 + 40000 * frame, frame) + "\n";
  const Recording recording = read(text + "1700000000240000\n" + row(1.7e15 + 17e6, 7));
  ASSERT_EQ(recording.frameCount(), 10);
  const auto timeOf = [&](int frame) { return recording.frame(frame)[0].time - recording.frame(0)[0].time; };
  EXPECT_EQ(recording.frame(1)[0].state, SkeletonTracking::NotTracked);
  EXPECT_EQ(recording.frame(8)[0].state, SkeletonTracking::NotTracked);
  EXPECT_EQ(recording.frame(3).size(), 1U);
  EXPECT_NEAR(timeOf(2), 0.08, 1e-5);
  EXPECT_NEAR(timeOf(9), 17.08, 1e-5);
}

TEST_F(RecordingTable, CarriesOnAfterARestartedClock) {
  const Recording recording = read(timed(5, 0.04) + "\n" + timed(0, 0.04));
  ASSERT_EQ(recording.frameCount(), 24);
  EXPECT_NEAR(recording.frame(23)[0].time, 5 + 23 * 0.04, 1e-6);
  EXPECT_THAT(takeWarnings(), ElementsAre(AllOf(HasSubstr(":13:"), HasSubstr("goes back"))));
}

TEST_F(RecordingTable, KeepsBodiesApartByAllTheDigitsOfTheirIds) {
  const std::string rows = TrackedPerson::eachFrame([&](int frame) {
    return fmt::format("{0},72057594037928243,{1}\n{0},72057594037928244,{1}", frame,
                       kinect.joints(frame, "{x},{y},{z}", ","));
  });
  const Recording recording =
      read("frame,trackingId," + kinect.joints(0, "{name}X,{name}Y,{name}Z", ",") + "\n" + rows);
  EXPECT_TRUE(kinect.isIn(recording, {}));
  ASSERT_EQ(recording.frame(4).size(), 2U);
  EXPECT_EQ(recording.frame(4)[1].id, 72057594037928244U);
}

TEST_F(RecordingTable, TakesOrientationsFromASecondTable) {
  const test::Scratch scratch;
  const auto positions = scratch.write("run_positions.csv", timed(1000, 40));
  const auto turns = [&](const std::string& pattern) {
    return TrackedPerson::eachFrame([&](int frame) {
      return fmt::format("{},{}", 1000 + 40 * frame, kinect.joints(frame, pattern, ","));
    });
  };
  const TrackedPerson::Expected turned{.rate = 25, .orientations = true};
  EXPECT_TRUE(kinect.isIn(Recording::load(positions), {25}));
  EXPECT_TRUE(kinect.isIn(
      Recording::load(positions, {.orientations = scratch.write("q.csv", turns("{qw},{qx},{qy},{qz}"))}),
      turned));
  const auto beside = scratch.write(
      "run_orientations.csv", "time," + kinect.joints(0, "{name} (x),{name} (y),{name} (z),{name} (w)", ",") +
                                  "\n" + turns("{qx},{qy},{qz},{qw}"));
  EXPECT_TRUE(kinect.isIn(Recording::load(positions), turned));
  EXPECT_THAT(test::errorOf([&] { Recording::load(beside); }), HasSubstr("--orientations"));

  scratch.write("run_orientations.csv", turns("{x},{y},{z}"));
  EXPECT_TRUE(kinect.isIn(Recording::load(positions, {.onWarning = warnings.handler()}), {25}));
  EXPECT_THAT(takeWarnings(), ElementsAre(HasSubstr("run_orientations.csv:1: found no unit quaternion")));
}

TEST_F(RecordingTable, NamesTheOptionThatSettlesADoubt) {
  EXPECT_THAT(problem(timed(0, 1), {.device = Device::load("kinect-v1")}), HasSubstr("--device kinect-v2"));
  EXPECT_THAT(problem("t," + kinect.joints(0, "{name}X,{name}Y,{name}Z", ",") + "\n" + timed(0, 1),
                      {.device = Device::load("azure-kinect")}),
              HasSubstr("--device kinect-v2"));

  const auto rows = [&](const std::string& pattern, float unit) {
    return TrackedPerson::eachFrame([&](int frame) { return kinect.joints(frame, pattern, ",", unit); });
  };
  EXPECT_THAT(problem(rows("{x},{y},{z}", 0.0254F)), HasSubstr("--units"));
  EXPECT_TRUE(kinect.isIn(read(rows("{x},{y},{z}", 0.0254F), {.metresPerUnit = 0.0254}), {}));

  const std::string twice = rows("{x},{y},{z},{x},{y},{z}", 1);
  EXPECT_THAT(problem(twice, {.device = kinect.device}),
              AllOf(HasSubstr("column 1"), HasSubstr("column 4"), HasSubstr("--columns")));
  EXPECT_TRUE(kinect.isIn(read(twice, {.columns = "skip,skip,skip,x,y,z"}), {}));
  EXPECT_TRUE(
      kinect.isIn(read(rows("{z},{state},{y},{x}", 1), {.columns = "z,state,y,x"}), {.states = true}));
  EXPECT_THAT(problem(twice, {.columns = "time:x,y"}), HasSubstr("a joint needs x, y and z"));
  EXPECT_THAT(problem(rows("{qx},{qy},{qz}", 1), {.device = kinect.device}), HasSubstr("gives a human body"));
}

TEST_F(RecordingTable, NamesTheLineOfADamagedRow) {
  const std::string good = timed(0, 0.04);
  const std::string next = row(0.48, 0);
  EXPECT_THAT(problem(good + "\n" + next.substr(0, 300) + "\n" + next),
              AllOf(HasSubstr(":13:"), HasSubstr("the others have 76")));
  EXPECT_THAT(problem(good + "\n" + next.substr(0, next.rfind(',')) + ",#DIV/0!"),
              HasSubstr(":13: \"#DIV/0!\" in column 76"));
  EXPECT_THAT(problem(good + "\n" + next.substr(0, next.rfind(',')) + ",(2.5)"), HasSubstr(":13: \"(2.5)\""));
  EXPECT_TRUE(kinect.isIn(read(good + "\n" + next.substr(0, 300)), {25}));
  EXPECT_THAT(takeWarnings(), ElementsAre(HasSubstr(":13: the last row is cut short")));
  EXPECT_THAT(problem(kinect.joints(0, "0,0,0", ",")), HasSubstr("nobody is tracked"));
  EXPECT_THAT(problem("frame,joint,x,y,z\n0,Head,0.1,0.5,2\n"),
              HasSubstr("every joint of a frame in one row"));
}

}  // namespace
}  // namespace gestura
