#include <fmt/core.h>

#include <cstdlib>

#include "api/allocations.hpp"
#include "gestura/gestura.hpp"
#include "support/files.hpp"

namespace gestura {
namespace {

constexpr int kFps = 60;
constexpr int kSceneSeconds = 20;
constexpr double kDay = 24 * 3600;

std::string block(std::string_view attributes, std::string_view body) {
  return fmt::format("<bml xmlns:bmla='http://www.asap-project.org/bmla' {}>{}</bml>", attributes, body);
}

class Endurance : public testing::Test {
 protected:
  /// Twenty seconds of most that a character can be asked. Only its ids differ from one time to the next.
  void direct(int scene, int frame) {
    const float angle = static_cast<float>(frame) / kFps;
    character_.setTarget("guest", {std::sin(angle), 1.5F, 2});
    const auto send = [&](const std::string& attributes, const std::string& body) {
      character_.perform(Script::parse(block(attributes, body)));
    };
    switch (frame % kFps == 0 ? frame / kFps : -1) {
      case 0:
        character_.setEmotion("neutral");
        character_.setStyle("weight=0.4", "vertical=0.3");
        character_.setAttention(Attention::Idle);
        send(fmt::format("id='talk{}'", scene),
             "<speech id='s'><text>It is <sync id='m'/>this big, you see.</text></speech><gazeShift "
             "target='guest'/>"
             "<gesture id='g' lexeme='BIG' stroke='s:m+1'/><gesture lexeme='YOU' stroke='4'/><head "
             "lexeme='NOD'/>");
        return send("composition='APPEND'",
                    "<gesture lexeme='BEAT'/><faceShift><lexeme lexeme='RAISE_BROWS'/></faceShift>");
      case 2:
        return send(
            "", fmt::format("<pointing target='guest' mode='LEFT_HAND' stroke='talk{}:g:stroke+3'/>", scene));
      case 3:
        return character_.setStyle("weight=0", "vertical=0");
      case 8:
        character_.setEmotion("sad");
        return send("", "<gesture lexeme='WHY' stroke='1' relax='5'/><gesture lexeme='WHY' stroke='1.1'/>");
      case 10:
        character_.interrupt();
        return character_.setAttention(Attention::Listening);
      case 12:
        send("id='later' bmla:preplan='true'",
             "<postureShift><pose part='ARMS' lexeme='ARMS_CROSSED'/></postureShift>");
        return send("", "<gaze target='guest'/><bmla:activate target='later' start='1'/>");
      case 16:
        return send("composition='REPLACE'", "<head lexeme='SHAKE'/>");
      default:
        return;
    }
  }

  /// How rough the motion of a scene is: the root mean square of its joints' jerk.
  template <typename Direct>
  double roughness(Direct direct) {
    std::array<std::vector<WorldMatrix>, 4> recent;
    recent.fill(std::vector<WorldMatrix>(rig_.jointCount()));
    std::vector<JointPose> local(rig_.jointCount());
    double sum = 0;
    for (int frame = 0; frame < kSceneSeconds * kFps; ++frame) {
      direct(frame);
      std::ranges::rotate(recent, recent.begin() + 1);
      character_.pose(local, recent[3]);
      character_.advance(1.0 / kFps);
      for (int joint = 0; frame >= 3 && joint < rig_.jointCount(); joint += 3) {
        for (const int axis : {12, 13, 14}) {
          const auto at = [&](int age) { return double{recent[age][joint][axis]}; };
          sum += std::pow(at(3) - 3 * at(2) + 3 * at(1) - at(0), 2);
        }
      }
    }
    return std::sqrt(sum);
  }

  void hurryThrough(int scene) {
    for (int second = 0; second < kSceneSeconds; ++second) {
      direct(scene, second * kFps);
      character_.advance(1);
    }
  }

  Character characterOf(const char* speaker) {
    return Character(
        repertoire_,
        {.settings =
             Settings().set("gesturePolicy", "first").set("speech.voice", "off").set("speaker", speaker),
         .onFeedback = [this](const std::string& /*xml*/) { ++messages_; }});
  }

  /// As a share of the first scene's. It also checks that memory has not grown.
  double jerkAfterADay(const char* speaker);

  Rig rig_ = Rig::mannequin();
  Repertoire repertoire_{rig_};
  std::size_t messages_ = 0;
  Character character_ = characterOf("default");
};

/// GESTURA_SCENES=4320 leaves no pause between the scenes.
double Endurance::jerkAfterADay(const char* speaker) {
  character_ = characterOf(speaker);
  const char* asked = std::getenv("GESTURA_SCENES");  // NOLINT(concurrency-mt-unsafe)
  const int scenes = asked != nullptr ? std::stoi(asked) : 48;
  hurryThrough(0);
  const double early = roughness([&](int frame) { direct(1, frame); });
  hurryThrough(2);
  hurryThrough(3);
  const std::size_t bytes = test::bytesInUse();
  const std::size_t messagesEach = messages_ / 4;
  for (int scene = 4; scene < scenes; ++scene) {
    character_.advance(std::max(0.0, kDay * (scene + 1) / scenes - character_.time()));
    hurryThrough(scene);
  }
  const auto grown = static_cast<std::ptrdiff_t>(test::bytesInUse() - bytes);
  EXPECT_LT(grown, 256);
  EXPECT_GE(messages_, (messagesEach - 1) * scenes);
  EXPECT_GE(character_.time(), kDay);
  const double late = roughness([&](int frame) { direct(scenes, frame); });
  fmt::print("{} scenes, {} messages: {:+} bytes, and {:.3f} times the jerk\n", scenes, messages_, grown,
             late / early);
  return late / early;
}

TEST_F(Endurance, AfterADayMemoryIsFlatAndMotionAsSmooth) { EXPECT_NEAR(jerkAfterADay("none"), 1, 0.1); }

// A speaker plays no two scenes alike.
TEST_F(Endurance, AfterADayASpeakerIsAsSmallAndAboutAsSmooth) { EXPECT_LT(jerkAfterADay("default"), 1.3); }

TEST_F(Endurance, OneThatGetsNoMoreBlocksStaysAsSmoothAndAsSmall) {
  character_ = Character(repertoire_, {Settings().set("speaker.selfTouch", "0")});
  character_.setTarget("guest", {1, 1.5F, 2});
  character_.setAttention(Attention::Listening);
  character_.perform(Script::parse("<gazeShift target='guest'/><gesture lexeme='YOU'/>"));
  character_.advance(10);
  const auto follow = [&](int frame) {
    character_.setTarget("guest", {std::cos(static_cast<float>(frame) / kFps), 1.5F, 2});
  };
  // No two scenes have the same nods.
  const auto inThree = [&] { return roughness(follow) + roughness(follow) + roughness(follow); };
  const double early = inThree();
  const std::size_t bytes = test::bytesInUse();
  while (character_.time() < kDay) {
    follow(0);
    character_.advance(60);
  }
  EXPECT_LT(inThree(), 1.2 * early);
  EXPECT_LT(test::bytesInUse(), bytes + 256);
}

TEST_F(Endurance, ABlockThatThrowsLeavesALongQueueAsItWas) {
  bool strict = false;
  const auto refuse = [&](std::string_view warning) {
    if (strict) throw Error(std::string(warning));
  };
  Character character(repertoire_, {.onWarning = refuse});
  const Script queued =
      Script::parse(block("composition='APPEND'", "<gesture lexeme='BEAT'/><head lexeme='NOD'/>"));
  for (int i = 0; i < 100; ++i) character.perform(queued);
  const std::string before = character.plan();
  strict = true;
  for (const char* composition : {"composition='REPLACE'", "composition='APPEND'", "bmla:interrupt='b40'"})
    EXPECT_THROW(
        character.perform(Script::parse(block(composition, "<gesture lexeme='YOU'/><head lexeme='?'/>"))),
        Error);
  EXPECT_TRUE(character.plan() == before);
}

TEST_F(Endurance, AnEmotionThatThrowsLeavesLaterBlocksAsTheyWere) {
  bool strict = true;
  const auto refuse = [&](std::string_view line) {
    if (strict) throw Error(std::string(line));
  };
  Character character(repertoire_,
                      {.settings = Settings().set("gestureRequest.gestureLog", "true"), .onLog = refuse});
  EXPECT_THROW(character.setEmotion("sad"), Error);
  strict = false;
  Character untouched(repertoire_);
  for (Character* each : {&character, &untouched}) each->perform(Script::parse("<gesture lexeme='YOU'/>"));
  EXPECT_EQ(character.plan(), untouched.plan());
}

TEST_F(Endurance, ALongQueuePlaysWithoutAllocating) {
  Character character(repertoire_);
  character.perform(Script::parse(block("id='unused' bmla:preplan='true'", "<wait duration='1'/>")));
  const Script queued = Script::parse(block("composition='APPEND'", "<head lexeme='NOD' end='1'/>"));
  for (int i = 0; i < 100; ++i) character.perform(queued);
  character.advance(2.5);
  character.perform(queued);  // It forgets the first two, from behind the one that stays.
  std::vector<JointPose> local(rig_.jointCount());
  const std::size_t before = test::allocationCount();
  while (character.time() < 102) {
    character.advance(0.7);
    character.pose(local);
  }
  EXPECT_EQ(test::allocationCount(), before);
}

}  // namespace
}  // namespace gestura
