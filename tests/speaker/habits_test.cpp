#include <fmt/core.h>
#include <gmock/gmock.h>

#include "body/ik/bearing.hpp"
#include "formats/json.hpp"
#include "formats/script/style_text.hpp"
#include "talker.hpp"

namespace gestura::test {
namespace {
using namespace impl;
using testing::AllOf;
using testing::Gt;
using testing::HasSubstr;
using testing::Lt;

/// Of `figure(before, after)`, in frames at 30 Hz, as a rate.
float medianRate(const Talker& talker, double seconds, auto figure) {
  std::vector<float> rates;
  BoneFrames before = talker.at(0);
  for (int frame = 1; frame < 30 * seconds; ++frame) {
    const BoneFrames now = talker.at(frame / 30.0);
    rates.push_back(30 * figure(before, now));
    before = now;
  }
  std::ranges::sort(rates);
  return rates[rates.size() / 2];
}

auto degreesOf(Bone bone) {
  return [bone](const BoneFrames& a, const BoneFrames& b) {
    return glm::length(toRotationVector(glm::conjugate(a[bone].rotation) * b[bone].rotation)) / kDegree;
  };
}

float hipCentimetres(const BoneFrames& a, const BoneFrames& b) {
  return 100 * glm::distance(a[kHips].position, b[kHips].position);
}

/// Metres of the higher hand over the shoulders, at its highest.
float highestHand(const Talker& talker, double from, double to) {
  float highest = -1;
  for (int frame = 0; frame < 10 * (to - from); ++frame) {
    const BoneFrames now = talker.at(from + frame / 10.0);
    highest = std::max(highest, std::max(now[kLeftHand].position.y, now[kRightHand].position.y) -
                                    now[kLeftUpperArm].position.y);
  }
  return highest;
}

// The ranges are those of recorded people, as docs/speakers.md gives them.
TEST(Speaker, TalksAndWaitsAtPeoplesPace) {
  for (const std::string_view paragraph : kParagraphs) {
    Talker talker;
    const double length = talker.say(paragraph);
    EXPECT_THAT(medianRate(talker, length, hipCentimetres), AllOf(Gt(1.3), Lt(11)));
    EXPECT_THAT(medianRate(talker, length, degreesOf(kHips)), AllOf(Gt(3.6), Lt(18)));
    EXPECT_THAT(medianRate(talker, length, degreesOf(kHead)), AllOf(Gt(11), Lt(25)));
  }
  const Talker waiting;
  EXPECT_THAT(medianRate(waiting, 90, hipCentimetres), AllOf(Gt(0.5), Lt(1.1)));
  EXPECT_THAT(medianRate(waiting, 90, degreesOf(kHead)), AllOf(Gt(3.4), Lt(7.3)));
}

TEST(Speaker, StandsOnEachLegInTurnAndNeverRepeats) {
  const Talker talker;
  std::vector<BoneFrames> frames;
  frames.reserve(400);
  for (int second = 0; second < 400; ++second) frames.push_back(talker.at(second));
  const auto [right, left] =
      std::ranges::minmax(frames, {}, [](const BoneFrames& f) { return f[kHips].position.x; });
  EXPECT_GT(left[kHips].position.x, 0.025F);
  EXPECT_LT(right[kHips].position.x, -0.025F);
  EXPECT_GT(left[kLeftUpperLeg].position.y, left[kRightUpperLeg].position.y + 0.005F);
  for (int lag = 5; lag < 200; ++lag) {
    float apart = 0;
    for (int i = 0; i < 200; ++i)
      apart += glm::distance(frames[i][kHead].position, frames[i + lag][kHead].position);
    EXPECT_GT(apart / 200, 0.012F) << lag;
  }
}

TEST(Speaker, IsAnotherPersonForEachSeedAndStandsOnANearlyStraightLeg) {
  std::vector<float> leans;
  const BoneFrames first = Talker().at(0);
  std::vector<float> elbows;
  const auto bendOf = [](const BoneFrames& at, Bone upper) {
    const Vec3 joint = at[kBones[upper + 1]].position;
    return std::acos(glm::dot(glm::normalize(joint - at[upper].position),
                              glm::normalize(at[kBones[upper + 2]].position - joint))) /
           kDegree;
  };
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    const BoneFrames at = Talker({}, Settings().setSeed(seed)).at(2);
    for (const Bone toes : {kLeftToes, kRightToes})
      EXPECT_LT(glm::distance(at[toes].position, first[toes].position), 0.001F) << seed;
    leans.push_back(at[kNeck].position.z);
    elbows.push_back(bendOf(at, kLeftUpperArm));
    EXPECT_THAT(std::min(bendOf(at, kLeftUpperLeg), bendOf(at, kRightUpperLeg)), AllOf(Gt(5), Lt(13)))
        << seed;
  }
  EXPECT_GT(std::ranges::max(leans) - std::ranges::min(leans), 0.05F);
  EXPECT_GT(std::ranges::max(elbows) - std::ranges::min(elbows), 6);
}

TEST(Speaker, KeepsItsOwnFootingThroughEveryPosture) {
  Talker talker({{"speaker.stance", "1"}, {"speaker.footAhead", "1"}});
  const BoneFrames first = talker.at(0);
  const Vec3 apart = first[kLeftFoot].position - first[kRightFoot].position;
  EXPECT_GT(apart.x, 0.26F);
  EXPECT_GT(apart.z, 0.06F);
  talker.show.send("<postureShift gestura:name='arms_crossed'/>", 1);
  talker.show.send("<postureShift gestura:name='seated'/>", 4);
  for (int tenth = 0; tenth < 80; ++tenth) {
    for (const Bone bone : {kLeftFoot, kLeftToes, kRightFoot, kRightToes})
      EXPECT_LT(glm::distance(talker.at(tenth / 10.0)[bone].position, first[bone].position), 0.001F) << tenth;
  }
}

TEST(Speaker, UsesTheHandsInAScriptOnlyIfItOptsIn) {
  const auto highest = [](std::string_view attributes) {
    Talker talker;
    talker.show.send(
        fmt::format("<bml xmlns:gestura='urn:gestura:bml:1'><speech {}><text>{}</text></speech></bml>",
                    attributes, kParagraphs[0]));
    return highestHand(talker, 0, 14);
  };
  EXPECT_LT(highest(""), -0.45F);
  EXPECT_GT(highest("gestura:beats='true'"), -0.33F);
}

TEST(Speaker, MakesAGestureDifferentlyEachTimeAndOnTime) {
  const auto spread = [](const char* speaker) {
    Talker talker(Choices{{"speaker", speaker}});
    std::vector<Vec3> wrists;
    for (int i = 0; i < 8; ++i) {
      talker.show.send(gestureTag(fmt::format("g{}", i), "OFFER", "stroke='1.5'"), 5 * i);
      EXPECT_NEAR(talker.show.outcome(fmt::format("g{}", i)).sync[kStroke], 5 * i + 1.5, 1e-6);
      wrists.push_back(talker.show.wrist(kRight, 5 * i + 1.5));
    }
    float sum = 0;
    for (std::size_t i = 1; i < wrists.size(); ++i) sum += glm::distance(wrists[i], wrists[i - 1]);
    return sum / 7;
  };
  EXPECT_LT(spread("none"), 0.005F);
  EXPECT_THAT(spread("default"), AllOf(Gt(0.025F), Lt(0.12F)));
}

TEST(Speaker, LooksAtTheAddresseeAndSendsYouThere) {
  for (const float side : {1.0F, -1.0F}) {
    Talker talker({{"lookAt", "guest"}}, Settings().setTarget("guest", {1.2F * side, 1.6F, 2}));
    talker.say("It is all up to [YOU] you.");
    const BoneFrames frames = talker.at(talker.show.outcome("g5").sync[kStroke]);
    const Vec3 finger = frames[kRightIndexDistal].position - frames[kRightIndexProximal].position;
    EXPECT_NEAR(bearingOf(finger).x / kDegree, 31 * side, 17);
    EXPECT_NEAR(bearingOf(frames[kLeftEye].rotation * kZ).x / kDegree, 31 * side, 5);
  }
}

TEST(Speaker, KeepsStrokesInABustShot) {
  const auto lost = [](const char* view) {
    int count = 0;
    for (const char* lexeme : {"OFFER", "BIG", "CHOP", "WHY", "HERE", "NEGATE", "ALL", "TALL", "CHEER",
                               "WELCOME", "NOTHING", "SHRINK", "CLAP", "RUB_HANDS"}) {
      Talker talker({{"keepInFrame", view}, {"speaker.sway", "0"}, {"speaker.oneLeg", "0"}});
      talker.show.send(gestureTag("g", lexeme, "stroke='2'"));
      const Body& body = talker.show.avatar().rig.body();
      const Vec3 hand = (talker.at(2)[kRightMiddleProximal].position - kY * body.joint[kLeftUpperArm].y) /
                        talker.show.avatar().physique->size();

      count += std::abs(hand.x) > 0.425F || hand.y < -0.24F || hand.y > 0.42F ? 1 : 0;
    }
    return count;
  };
  EXPECT_GE(lost("none"), 4);
  EXPECT_EQ(lost("bust"), 0);
  EXPECT_EQ(lost("0.85, 0.24, 0.42"), 0);
  EXPECT_THAT([] { Settings().set("keepInFrame", "head"); },
              testing::ThrowsMessage<gestura::Error>(HasSubstr("bust, waist")));
}

TEST(Speaker, TouchesTheFaceOnlyWhileFree) {
  const auto highest = [](Choices choices, bool waits) {
    choices.emplace_back("speaker.selfTouch", "1");
    Talker talker(choices);
    if (waits) talker.show.send("<wait duration='90'/>");
    return highestHand(talker, 0, 90);
  };
  EXPECT_GT(highest({}, false), -0.2F);
  EXPECT_LT(highest({}, true), -0.45F);
  EXPECT_GT(highest({{"attention", "listening"}}, true), -0.2F);
  EXPECT_LT(highest({{"busyHand", "both"}}, false), -0.45F);
  EXPECT_LT(highest({{"restraint", "1"}}, false), -0.45F);
}

TEST(Speaker, GivesUpATouchSmoothlyForAGesture) {
  const Choices choices{{"speaker.selfTouch", "1"}};
  const Talker left(choices);
  double time = 0;
  while (time < 30 && highestHand(left, time, time + 0.1) < -0.2F) time += 0.1;
  ASSERT_LT(time, 30);
  Talker asked(choices);
  asked.show.send(gestureTag("g", "OFFER", "mode='BOTH_HANDS'"), time);
  for (const Bone hand : {kLeftHand, kRightHand}) {
    EXPECT_EQ(asked.at(time - 0.01)[hand].position, left.at(time - 0.01)[hand].position);
    EXPECT_LT(
        peaksOf([&](double at) { return asked.at(at)[hand].position; }, time - 0.5, time + 4).acceleration,
        30);
  }
}

TEST(Speaker, GivesUpATouchSmoothlyForAHandThatIsBusy) {
  for (std::uint64_t seed = 0; seed < 12; ++seed) {
    Talker talker(Choices{{"speaker.selfTouch", "1"}}, Settings().setSeed(seed));
    double time = 0;
    while (time < 300 && highestHand(talker, time, time + 0.1) < -0.1F) time += 0.1;
    ASSERT_LT(time, 300);
    time += 0.5;
    CharacterSettings busy = talker.show.performer().settings();
    busy.busyHand = Hands::Both;
    talker.show.performer().changeParts(busy, time);
    const auto nose = [&](double at) { return talker.at(at)[kHead].toWorld(0.1F * kZ); };
    EXPECT_LT(peaksOf(nose, time - 0.1, time + 2).acceleration, 4) << seed;
    EXPECT_LT(highestHand(talker, time + 1, time + 90), -0.45F) << seed;
  }
}

TEST(Speaker, ShowsAMoodInTheFaceAndInTheChoiceOfGestures) {
  const auto lexemes = [](const char* emotion) {
    std::multiset<std::string> all;
    for (const std::string_view paragraph : kParagraphs) {
      Talker talker(Choices{{"emotion", emotion}});
      talker.say(paragraph);
      for (const auto& [id, outcome] : talker.show.performer().outline().outcomes) all.insert(outcome.lexeme);
    }
    return all;
  };
  const auto angry = lexemes("angry");
  EXPECT_GT(angry.size(), lexemes("sad").size() * 3 / 2);
  EXPECT_GT(angry.count("CHOP"), lexemes("neutral").count("CHOP"));
  Talker talker(Choices{{"emotion", "angry"}});
  for (const double time : {0.0, 100.0})
    EXPECT_GT(talker.show.performer().faceAt(time, talker.show.pose(time)).shapes[kBrowDownLeft], 0.3F);
}

float peakAcceleration(const Talker& talker, Bone bone, double seconds) {
  return peaksOf([&](double time) { return talker.at(time)[bone].position; }, 0, seconds).acceleration;
}

TEST(Speaker, DoesNotFlipForAnAddresseeBehindOrOverhead) {
  for (const Position& place : {Position{0.1F, 1.6F, -2}, Position{0, 4, 0}}) {
    Talker talker(Choices{{"lookAt", "camera"}}, Settings().setTarget("camera", place));
    const double length = talker.say(kParagraphs[0]);
    EXPECT_LT(peakAcceleration(talker, kLeftEye, length + 20), 15);
  }
}

TEST(Speaker, SeatedAndStoopedKeepsTheHandsOverTheLap) {
  for (std::uint64_t seed = 0; seed < 6; ++seed) {
    Talker talker(Choices{{"speaker", "elderly"}}, Settings().setSeed(seed));
    talker.show.send("<postureShift gestura:name='seated'/>");
    const double length = talker.say(kParagraphs[seed % 3]);
    for (const Bone hand : {kLeftHand, kRightHand})
      EXPECT_LT(peakAcceleration(talker, hand, length), 50) << seed;
  }
}

TEST(Speaker, TakesANewStyleInMidGestureWithoutAJolt) {
  for (int tenth = 5; tenth < 26; ++tenth) {
    Talker talker;
    talker.show.send(gestureTag("g", "BIG", "stroke='1.5'"));
    talker.show.performer().changeStyle(parseStyle(tenth % 2 == 0 ? "float" : "punch", "", {}), tenth / 10.0);
    EXPECT_LT(peakAcceleration(talker, kRightHand, 4), 70) << tenth;
  }
}

TEST(Speaker, KeepsTheLockedPlanOfANeutralOneInAnyMood) {
  const Scratch scratch;
  const auto planIn = [](const Settings& settings) {
    const Script script = Speech(std::string(kParagraphs[2])).script(Talker::mannequins(), settings);
    return Animation::render(Talker::mannequins(), {{script}}, {.character = {settings}, .fps = 1}).plan();
  };
  const auto lexemesIn = [&](const Settings& settings) {
    std::vector<std::string> lexemes;
    const Json plan = Json::parse(planIn(settings));
    for (const Json& gesture : plan["gestures"]) {
      if (gesture["status"] == "played") lexemes.push_back(gesture["lexeme"]);
    }
    return lexemes;
  };
  const Settings neutral = Talker::chosen({}, {});
  const auto file = scratch.write("plan.json", planIn(neutral));
  EXPECT_EQ(lexemesIn(Settings(neutral).set("emotion", "sad").lockPlan(file)), lexemesIn(neutral));
  EXPECT_NE(lexemesIn(Settings(neutral).set("emotion", "sad")), lexemesIn(neutral));
}

TEST(Speaker, ComesFromAPackOrIsRefusedByName) {
  const gestura::Pack pack =
      gestura::Pack::parse({{"pack.json", R"({"version": 1, "speakers": [{"name": "Bent", "stoop": 1}]})"}});
  const gestura::Repertoire repertoire(gestura::Rig::mannequin(), {pack, gestura::Pack::builtin()});
  EXPECT_GT(Talker({{"speaker", "bent"}}, {}, repertoire).at(1)[kHead].position.z,
            Talker().at(1)[kHead].position.z + 0.08F);
  EXPECT_THAT([] { Talker(Choices{{"speaker", "bent"}}); },
              testing::ThrowsMessage<gestura::Error>(HasSubstr("receptionist")));
  EXPECT_THAT(
      [] {
        gestura::Pack::parse({{"pack.json", R"({"version": 1, "speakers": [{"name": "x", "size": 3}]})"}});
      },
      testing::ThrowsMessage<gestura::Error>(HasSubstr("size")));
}

}  // namespace
}  // namespace gestura::test
