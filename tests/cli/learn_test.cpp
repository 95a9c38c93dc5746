#include <nlohmann/json.hpp>

#include "api/positions.hpp"
#include "cli/shell.hpp"

namespace gestura {
namespace {
namespace fs = std::filesystem;

using nlohmann::json;
using testing::AllOf;
using testing::HasSubstr;
using testing::IsEmpty;

class Learn : public test::ShellTest {
 protected:
  void perform(const std::string& bml, const std::string& options) {
    scratch.write("script.bml", "<bml>" + bml + "</bml>");
    ASSERT_EQ(shell("gestura render script.bml --strict --plan plan.json " + options), 0) << err;
  }

  /// Makes take.bvh, in which the left hand says STOP at 1.5 s, and the right hand waves at 6 s.
  void record() {
    perform(R"(<gesture lexeme="STOP" mode="LEFT_HAND" stroke="1.5"/>
               <gesture lexeme="WAVE" mode="RIGHT_HAND" stroke="6"/>)",
            "--speaker none -o take.bvh -o take.csv");
  }

  json played() const { return json::parse(scratch.read("plan.json")).at("gestures"); }

  double fastest(const std::string& csv, const std::string& joint) const {
    const auto path = test::Positions(scratch.read(csv))[joint];
    double most = 0;
    for (std::size_t i = 1; i < path.size(); ++i)
      most = std::max(most, 60 * test::distance(path[i], path[i - 1]));
    return most;
  }
};

TEST_F(Learn, ClipsBecomeASpeaker) {
  ASSERT_EQ(shell("gestura say 'Nobody had lived there for years, and the roof leaked in a dozen places.' "
                  "--set speech.voice=false --speaker presenter -o talk.bvh"),
            0)
      << err;
  ASSERT_EQ(shell("gestura learn talk.bvh talk.bvh --speaker pupil --into mine --json > report.json"), 0)
      << err;
  EXPECT_THAT(err, HasSubstr("too short to tell"));
  EXPECT_GT(json::parse(scratch.read("report.json")).at("dials").at("width"), 0.2);
  EXPECT_EQ(shell("gestura say Hello --pack mine --speaker pupil --strict -o hello.csv"), 0) << err;
  for (const char* options :
       {"", "--speaker a --lexeme B", "--lexeme B --audio a.wav", "--speaker a --audio a --audio b"})
    EXPECT_EQ(shell(std::string("gestura learn talk.bvh --into mine ") + options), 2) << options;
}

TEST_F(Learn, AClipBecomesGesturesThatPlayLikeAnyOther) {
  record();
  ASSERT_EQ(shell("gestura learn take.bvh --lexeme 'my/sign' --into mine --words 'halt, hold on' --strict"),
            0)
      << err;
  EXPECT_THAT(err,
              AllOf(HasSubstr("learned my/sign: LEFT_HAND"), HasSubstr("learned my/sign_2: RIGHT_HAND")));
  const json entry = json::parse(scratch.read("mine/pack.json")).at("gestures").at(0);
  EXPECT_EQ(entry.at("words"), json::array({"halt", "hold on"}));
  EXPECT_GT(fs::file_size(scratch.path("mine") / fs::path(entry.at("clip")).replace_extension(".png")),
            10000U);

  const std::string bml = R"(<gesture lexeme="my/sign" stroke="1.5"/>
                             <gesture lexeme="my/sign_2" mode="LEFT_HAND" stroke="2.6"/>)";
  perform(bml, "--pack mine --no-builtin --speaker none -o plain.csv");
  for (const json& gesture : played()) EXPECT_EQ(gesture.at("status"), "played");
  const auto wrist = test::Positions(scratch.read("plain.csv"))["leftHand"];
  EXPECT_LT(test::distance(wrist.at(90), test::Positions(scratch.read("take.csv"))["leftHand"].at(90)), 0.03);
  for (int frame = 90; frame < 156; ++frame)
    EXPECT_GT(wrist.at(frame)[1], wrist[0][1] + 0.2) << "it joins the two";
  EXPECT_LT(fastest("plain.csv", "leftHand"), 2.7);

  perform(bml, "--pack mine --no-builtin -o wide.csv --shape horizontal=1");
  EXPECT_GT(test::Positions(scratch.read("wide.csv"))["leftHand"].at(90)[0], wrist.at(90)[0] + 0.03);
}

TEST_F(Learn, TheManualsTwoCommandsMakeAVrmWaveLikeTheKinectRecording) {
  REQUIRE_CORPUS();
  ASSERT_EQ(
      shell("gestura learn \"$data\"/trackers/kinect_v2/labanotation/Ges01_wavehand.csv --device kinect-v2 "
            "--lexeme HELLO --hand-shape open --into mine --strict && gestura render '" +
            (test::sourceRoot() / "examples/learned.bml").string() +
            "' --pack mine --character \"$data\"/rigs/crimsom_vrm0.vrm -o hello.csv --plan plan.json "
            "--strict && "
            "gestura inspect \"$data\"/rigs/crimsom_vrm0.vrm --json"),
      0)
      << err;
  const json nodes = json::parse(out).at("humanoid");
  ASSERT_EQ(played().size(), 1U);
  EXPECT_EQ(played()[0].at("hand"), "RIGHT_HAND");

  // The performer swings the right hand over the head twice, and leaves the left one hanging.
  const test::Positions show(scratch.read("hello.csv"));
  const auto& wrist = show[nodes.at("rightHand")];
  const double overhead = show[nodes.at("head")][0][1] + 0.25;
  int swings = 0;
  for (std::size_t i = 1; i < wrist.size(); ++i)
    swings += wrist[i - 1][1] <= overhead && wrist[i][1] > overhead ? 1 : 0;
  EXPECT_EQ(swings, 2);
  EXPECT_LT(fastest("hello.csv", nodes.at("rightHand")), 3);
  // A speaker's trunk would turn with the wave, and carry that hand along.
  ASSERT_EQ(shell("gestura render '" + (test::sourceRoot() / "examples/learned.bml").string() +
                  "' --pack mine --character \"$data\"/rigs/crimsom_vrm0.vrm --speaker none -o alone.csv"),
            0)
      << err;
  EXPECT_LT(fastest("alone.csv", nodes.at("leftHand")), 0.4);
}

TEST_F(Learn, FlagsSetTheMarksAndAddAPosture) {
  record();
  ASSERT_EQ(
      shell(
          "gestura learn take.bvh --lexeme HI --into p.json --sync stroke=6.48,relax=7 --hand-shape fist && "
          "gestura learn take.bvh --lexeme raised --into p.json --posture --from 1.5 --to 1.5"),
      0)
      << err;
  const json gestures = json::parse(scratch.read("p.json")).at("gestures");
  ASSERT_EQ(gestures.size(), 1U);
  EXPECT_NEAR(gestures[0]["sync"]["stroke"].get<double>() + gestures[0]["learned"]["start"].get<double>(),
              6.48, 0.002);
  perform(R"(<gesture lexeme="HI" stroke="2"/>)", "--pack p.json -o show.csv");
  const test::Positions show(scratch.read("show.csv"));
  EXPECT_LT(test::distance(show["leftHand"][0], test::Positions(scratch.read("take.csv"))["leftHand"].at(90)),
            0.04);
  EXPECT_LT(test::distance(show["rightMiddleTip"].at(120), show["rightHand"].at(120)), 0.1);
}

TEST_F(Learn, MistakesChangeNothing) {
  record();
  for (const char* flags :
       {"--hand third", "--hand-shape paw", "--sync stroke", "--sync start=1", "--sync stroke=2,ready=3",
        "--from 3 --to 2", "--whole --pick 1", "--device openni", "--posture --words hi"})
    EXPECT_EQ(shell(std::string("gestura learn take.bvh --lexeme A --into mine ") + flags), 2) << flags;
  EXPECT_EQ(shell("gestura learn take.bvh --lexeme ' ' --into mine"), 2);
  for (const char* flags : {"--pick 3", "--to 0.3", "--sync stroke=99", "--take other"}) {
    EXPECT_EQ(shell(std::string("gestura learn take.bvh --lexeme A --into mine ") + flags), 1) << flags;
    EXPECT_THAT(err, HasSubstr("take.bvh"));
  }
  EXPECT_FALSE(fs::exists(scratch.path("mine")));
}

TEST_F(Learn, AnInterruptionLeavesThePackAsItWas) {
  record();
  scratch.write("mine/pack.json", "{} //" + std::string(4'000'000, '.'));
  ASSERT_EQ(shell("gestura learn take.bvh --lexeme A --into mine --pick 1"), 0) << err;
  const std::string before = scratch.read("mine/pack.json");
  const std::string bml = R"(<gesture lexeme="A" stroke="1.5"/>)";
  perform(bml, "--pack mine -o before.csv");

  // The system kills a program whose file outgrows the limit, which is in blocks of 512 bytes. So it dies
  // half way through the clip, the sheet and pack.json in turn.
  const std::string again = "gestura learn take.bvh --lexeme A --into mine --pick 2";
  for (const auto& [blocks, cutShort] : {std::pair("20", ".vrma"), {"500", ".png"}, {"6000", ".json"}}) {
    ASSERT_GT(shell(std::string("ulimit -c 0; ulimit -f ") + blocks + "; " + again + "; exit $?"), 128)
        << err;
    EXPECT_EQ(test::filesIn(scratch.path("mine"), {".partial"}).at(0).stem().extension(), cutShort);
    EXPECT_TRUE(scratch.read("mine/pack.json") == before);
    perform(bml, "--pack mine -o after.csv");
    EXPECT_TRUE(scratch.read("after.csv") == scratch.read("before.csv"));
    // The next run would wait five seconds for the lock to grow old.
    fs::last_write_time(scratch.path("mine/pack.json.lock"),
                        fs::file_time_type::clock::now() - std::chrono::minutes(1));
  }
  ASSERT_EQ(shell(again), 0) << err;
  EXPECT_THAT(err, HasSubstr("replaced A: RIGHT_HAND"));
  EXPECT_THAT(test::filesIn(scratch.path("mine"), {".partial", ".lock"}), IsEmpty());
  EXPECT_EQ(test::filesIn(scratch.path("mine"), {".vrma"}).size(), 1U);
}

}  // namespace
}  // namespace gestura
