#include <random>

#include "formats/recording/tracked_person.hpp"

namespace gestura {
namespace {

using test::TrackedPerson;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

std::string problemWith(const std::string& text, const RecordingOptions& options = {}) {
  return test::errorOf([&] { Recording::parse(text, options); });
}

std::string azureJson(const TrackedPerson& person) {
  return "{\n\"k4abt_sdk_version\": \"1.1.2\",\n\"frames\": [\n" +
         TrackedPerson::eachFrame(
             [&](int frame) {
               const std::string joints = fmt::format(R"("joint_orientations":[{}],"joint_positions":[{}])",
                                                      person.joints(frame, "[{qw},{qx},{qy},{qz}]", ","),
                                                      person.joints(frame, "[{x},{y},{z}]", ",", 0.001F));
               return fmt::format(
                   R"({{"bodies":[{{"body_id":1,{0}}},{{"body_id":4,{0}}}],"frame_id":{1},"num_bodies":2,"timestamp_usec":{2}}})",
                   joints, frame, 200000 * frame);
             },
             ",\n") +
         "]\n}";
}

std::string kinectronJoints(const TrackedPerson& person, int frame, const std::string& state,
                            float unit = 1) {
  return "[" +
         person.joints(
             frame,
             R"({{"cameraX":{x},"cameraY":{y},"cameraZ":{z},"orientationX":{qx},"orientationY":{qy},"orientationZ":{qz},"orientationW":{qw},"depthX":null)" +
                 state + "}}",
             ",", unit) +
         "]";
}

TEST(RecordingJson, ReadsAzuresOfflineProcessor) {
  const TrackedPerson person("azure-kinect");
  const Recording recording = Recording::parse(azureJson(person));
  EXPECT_TRUE(person.isIn(recording, {.rate = 5, .orientations = true}));
  EXPECT_EQ(recording.frame(3).at(1).id, 4U);
  EXPECT_THAT(problemWith(azureJson(person), {.device = Device::load("kinect-v2")}),
              HasSubstr("a recording of azure-kinect"));
  EXPECT_THAT(problemWith(azureJson(person).substr(0, 9000)), HasSubstr("malformed JSON"));
  EXPECT_THAT(
      problemWith(R"({"frames":[{"bodies":[],"timestamp_usec":5},{"bodies":[],"timestamp_usec":9}]})"),
      HasSubstr("nobody is tracked in any of its 2 frames"));
  EXPECT_THAT(problemWith(R"({"frames":[{"bodies":[]},{"bodies":[{"joint_positions":[[1,2,3]]}]}]})"),
              HasSubstr("frame 1: joint_positions must be a list of 32, not of 1"));
}

TEST(RecordingJson, ReadsNumbersAndRowsInListsOfOne) {
  const TrackedPerson person("azure-kinect");
  for (const auto& [position, confidence, around] : {std::tuple("[{x},{y},{z}]", "[{state}]", "[{}]"),
                                                     {"[[{x},{y},{z}]]", "{state}", "[[{}]]"},
                                                     {"[[{x}],[{y}],[{z}]]", "[[{state}]]", "[{}]"}}) {
    SCOPED_TRACE(position);
    const Recording recording = Recording::parse(TrackedPerson::eachFrame([&](int frame) {
      return fmt::format(
          R"({{"timestamp_usec":[{}],"bodies":[{{"body_id":[7],"joint_positions":{},"joint_confidence":{}}}]}})",
          200000 * frame, fmt::format(fmt::runtime(around), person.joints(frame, position, ",", 0.001F)),
          fmt::format(fmt::runtime(around), person.joints(frame, confidence, ",")));
    }));
    EXPECT_TRUE(person.isIn(recording, {5, true}));
    EXPECT_EQ(recording.frame(0)[0].id, 7U);
  }
  EXPECT_THAT(
      problemWith(fmt::format(R"({{"bodies":[{{"joint_positions":[{}],"joint_confidence":[{}]}}]}})",
                              person.joints(0, "[{x},{y},{z}]", ","), person.joints(0, "[2,1]", ","))),
      HasSubstr("a confidence must be a number, not [2,1]"));
}

TEST(RecordingJson, ReadsKinectronsBodiesAndWholeFrames) {
  const TrackedPerson person("kinect-v2");
  const Recording bodies = Recording::parse(
      "[" +
      TrackedPerson::eachFrame(
          [&](int frame) {
            return fmt::format(
                R"({{"tracked":true,"trackingId":"72057594037928243","joints":{},"record_startime":1518026639637,"record_timestamp":{}}})",
                kinectronJoints(person, frame, ""), 40 * frame);
          },
          ",") +
      "]");
  EXPECT_TRUE(person.isIn(bodies, {.rate = 25, .orientations = true}));
  EXPECT_EQ(bodies.frame(0)[0].id, 72057594037928243U);

  const Recording frames = Recording::parse(TrackedPerson::eachFrame([&](int frame) {
    return fmt::format(
        R"({{"bodies":[{{"tracked":false}},{{"tracked":true,"trackingId":72057594037928243,"joints":{}}}],"floorClipPlane":{{"x":0,"y":0.96,"z":0.28,"w":0.74}}}})",
        kinectronJoints(person, frame, R"(,"trackingState":{state})"));
  }));
  EXPECT_TRUE(person.isIn(frames, {30, true, true}));
  EXPECT_EQ(frames.frame(0)[0].id, 72057594037928243U);
  EXPECT_THAT(frames.frame(0)[0].floorPlane, ElementsAre(0, 0.96F, 0.28F, 0.74F));

  const TrackedPerson azure("azure-kinect");
  EXPECT_TRUE(azure.isIn(Recording::parse(TrackedPerson::eachFrame([&](int frame) {
                           return fmt::format(
                               R"({{"id":1,"skeleton":{{"joints":{}}}}})",
                               kinectronJoints(azure, frame, R"(,"confidence":{state})", 0.001F));
                         })),
                         {30, true, true}));
}

TEST(RecordingJson, ReadsEveryShapeOfMediaPipe) {
  const TrackedPerson person("mediapipe");
  const auto frames = [&](const std::string& frame, const std::string& landmark,
                          const std::string& between = "\n") {
    return TrackedPerson::eachFrame(
        [&](int index) {
          return fmt::format(fmt::runtime(frame), fmt::arg("points", person.joints(index, landmark, ",")),
                             fmt::arg("s", index / 20.0), fmt::arg("ms", 50 * index));
        },
        between);
  };
  const std::string object = R"({{"x":{x},"y":{y},"z":{z},"visibility":0.9,"presence":null}})";
  for (const std::string& text :
       {frames(R"({{"frame":0,"t":{s},"world":[{points}],"image":[]}})", "[{x},{y},{z},0.9]"),
        frames(R"({{"timestamp":{ms},"result":{{"landmarks":[[]],"worldLandmarks":[[{points}]]}}}})", object),
        frames(R"({{"timestamp_ms":"{ms}","pose_world_landmarks":[[{points}]],"segmentation_masks":NaN}})",
               object),
        "// Solutions\n[" + frames(R"({{"time":{s},"poseWorldLandmarks":[{points}]}})", object, ",\n") + "]",
        R"({"fps":20,"frames":[)" +
            frames(R"({{"pose_world_landmarks":{{"landmark":[{points}]}}}})", object, ",") + "]}"}) {
    EXPECT_TRUE(person.isIn(Recording::parse(text), {20})) << text.substr(0, 60);
  }
  EXPECT_TRUE(person.isIn(Recording::parse("[" + frames("[{points}]", "[{x},{y},{z}]", ",") + "]"), {}));
  EXPECT_TRUE(person.isIn(
      Recording::parse(frames("[{points}]", R"({{"x":{x},"y":{y},"z":{z},"visibility":0}})")), {}));

  const Recording two =
      Recording::parse("{\"worldLandmarks\":[]}\n" +
                       frames(R"({{"worldLandmarks":[[{points}],[{points}]]}})", "[{x},{y},{z},0.3]"));
  EXPECT_EQ(two.frame(0)[0].state, SkeletonTracking::NotTracked);
  EXPECT_EQ(two.frame(1).at(1).id, 1U);
  EXPECT_EQ(two.frame(1)[0].joints[0].state, JointTracking::Inferred);
}

TEST(RecordingJson, RefusesMediaPipesImageLandmarks) {
  const TrackedPerson person("mediapipe");
  std::string points;
  for (int joint = 0; joint < person.jointCount(); ++joint) {
    const impl::Vec3 p = person.position(0, joint) * 0.4F + impl::Vec3(0.5F, 0.55F, 0);
    points += fmt::format("{}[{},{},{},0.9]", joint > 0 ? "," : "", p.x, p.y, p.z);
  }
  EXPECT_THAT(problemWith(R"({"landmarks":[)" + points + "]}"), HasSubstr("save the world landmarks"));
  EXPECT_THAT(problemWith("0," + points), HasSubstr("save the world landmarks"));
  EXPECT_THAT(problemWith(R"({"asset":{"version":"2.0"}})"), HasSubstr("found no frames"));
}

class RecordingTake : public testing::Test {
 protected:
  RecordingTake() {
    TakeWriter writer(scratch.path("take.jsonl"), person.device);
    for (int frame = 0; frame < TrackedPerson::kFrames; ++frame) {
      JointsState body{.time = 100 + frame / 30.0, .id = UINT64_MAX, .floorPlane = {0, 1, 0, 1.06F}};
      for (int joint = 0; joint < person.jointCount(); ++joint) {
        const impl::Vec3 p = person.position(frame, joint);
        const impl::Quat q = person.orientation(frame, joint);
        body.joints.push_back({{p.x, p.y, p.z},
                               {q.x, q.y, q.z, q.w},
                               static_cast<JointTracking>(TrackedPerson::state(frame, joint))});
      }
      writer.append(
          std::vector<JointsState>{body, {body.time, 7, SkeletonTracking::PositionOnly, {1, 0, 3}}});
    }
    text = scratch.read("take.jsonl");  // While the writer is still open.
  }

  const TrackedPerson person{"kinect-v1"};
  const test::Scratch scratch;
  std::string text;
};

TEST_F(RecordingTake, KeepsEverything) {
  const Recording recording = Recording::parse(text);
  EXPECT_TRUE(person.isIn(recording, {30, true, true}));
  const std::vector<JointsState> bodies = recording.frame(0);
  ASSERT_EQ(bodies.size(), 2U);
  EXPECT_EQ(bodies[0].time, 100);
  EXPECT_EQ(bodies[0].id, UINT64_MAX);
  EXPECT_THAT(bodies[0].floorPlane, ElementsAre(0, 1, 0, 1.06F));
  EXPECT_EQ(bodies[1].state, SkeletonTracking::PositionOnly);
  EXPECT_THAT(bodies[1].position, ElementsAre(1, 0, 3));
  EXPECT_EQ(recording.take(), text);
}

TEST_F(RecordingTake, OpensUpToItsLastWholeFrameWhereverItIsCut) {
  const std::size_t firstFrameEnd = text.find('\n', text.find('\n') + 1);
  for (std::size_t size = firstFrameEnd; size < 3 * firstFrameEnd; size += 23) {
    const std::string part = text.substr(0, size);
    const bool atEnd = text[size] == '\n';
    test::Warnings warnings;
    const Recording recording =
        Recording::parse(part + std::string(size % 2, '\0'), {.onWarning = warnings.handler()});
    EXPECT_EQ(recording.frameCount(), std::ranges::count(part, '\n') - (atEnd ? 0 : 1));
    EXPECT_EQ(warnings.messages.size(), atEnd || part.back() == '\n' ? 0U : 1U);
  }
}

TEST_F(RecordingTake, SaysWhatIsWrong) {
  const auto changed = [&](const std::string& from, const std::string& to) {
    return std::string(text).replace(text.find(from), from.size(), to);
  };
  EXPECT_THAT(problemWith(changed("\"version\":1", "\"version\":2")), HasSubstr("update Gestura"));
  EXPECT_THAT(problemWith(changed("\"states\":[", "\"states\":")), HasSubstr(":2: malformed JSON"));
  EXPECT_THAT(problemWith(changed("\"states\":[2", "\"states\":[5")), HasSubstr(":2: a state must be"));
  EXPECT_THAT(problemWith(text + text), HasSubstr(":14: a second take"));
  EXPECT_THAT(problemWith(changed("kinect-v1", "suit")), AllOf(HasSubstr("\"suit\""), HasSubstr("--device")));
  EXPECT_TRUE(person.isIn(Recording::parse(changed("kinect-v1", "suit"), {.device = person.device}),
                          {30, true, true}));
  EXPECT_THAT(
      test::errorOf([&] { TakeWriter(scratch.path("short.jsonl"), person.device).append(JointsState{}); }),
      HasSubstr("the joints state has 0 joints"));
}

TEST_F(RecordingTake, DamageGivesAnErrorOrARecordingAndNothingElse) {
  const std::string table = TrackedPerson::eachFrame(
      [&](int frame) { return fmt::format("{};{}", frame, person.joints(frame, "{x} {y} {z}", ";")); });
  std::minstd_rand random(5);
  int refused = 0;
  for (const std::string& original :
       {text.substr(0, 6000), table, azureJson(TrackedPerson("azure-kinect"))}) {
    for (int round = 0; round < 100; ++round) {
      constexpr std::string_view kStrays = "{}[]\",:;\n 0e-";
      std::string damaged = original;
      damaged.replace(random() % damaged.size(), random() % 12, 1, kStrays[random() % kStrays.size()]);
      try {
        EXPECT_GT(Recording::parse(
                      damaged, {.device = original == table ? std::optional(person.device) : std::nullopt})
                      .frameCount(),
                  0);
      } catch (const Error&) {
        ++refused;
      }
    }
  }
  EXPECT_GT(refused, 50);
}

TEST(RecordingCorpus, EveryRealFileOpensWithoutOptions) {
  REQUIRE_CORPUS();
  struct Known {
    std::string file;
    std::string device;
    int frames;
    double seconds;
  };
  for (const Known& known : std::vector<Known>{
           {"azure_kinect/gymtrainer/bodyweight_squat_side_view.csv", "azure-kinect", 326, 10.83},
           {"azure_kinect/pymocapviewer/azure_positions.csv", "azure-kinect", 1105, 36.8},
           {"kinect_v1/precog/Seq1_1.csv", "kinect-v1", 232, 7.7},
           {"kinect_v2/kinectron/recorded_skeleton.json", "kinect-v2", 286, 9.6},
           {"kinect_v2/labanotation/joints.csv", "kinect-v2", 371, 12.4},
           {"mediapipe/from_video/intel_one_by_one_first36s.jsonl", "mediapipe", 360, 35.9},
           {"openni/poses2012/exp03-user06.arff", "openni", 360, 42.83}}) {
    const Recording recording = Recording::load(test::corpus() / "trackers" / known.file);
    EXPECT_EQ(recording.device().name(), known.device);
    ASSERT_EQ(recording.frameCount(), known.frames) << known.file;
    EXPECT_NEAR(recording.frame(known.frames - 1)[0].time - recording.frame(0)[0].time, known.seconds, 0.01);
  }
  for (const auto& file : test::filesIn(test::corpus() / "trackers", {".csv", ".json", ".jsonl", ".arff"})) {
    if (file.filename() == "azure_orientations.csv") continue;
    test::Warnings warnings;
    const Recording recording = Recording::load(file, {.onWarning = warnings.handler()});
    EXPECT_THAT(warnings.messages, testing::IsEmpty());
    if (recording.frameCount() > 180) continue;
    const std::string take = recording.take();
    EXPECT_TRUE(Recording::parse(take).take() == take) << file;
  }
}

TEST(RecordingCorpus, MarkersAndSolvedHierarchiesAreNotTakenForJoints) {
  REQUIRE_CORPUS();
  for (const auto& file : test::filesIn(test::corpus() / "trackers/kinect_v2/uiprmd_vicon_pairs", {".txt"}))
    EXPECT_THAT(test::errorOf([&] { Recording::load(file); }), HasSubstr("fit no built-in device")) << file;
}

}  // namespace
}  // namespace gestura
