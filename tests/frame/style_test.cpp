#include <fmt/core.h>

#include "core/random.hpp"
#include "formats/script/style_text.hpp"
#include "support/skin_depth.hpp"

namespace gestura::test {
namespace {
using namespace impl;
using testing::HasSubstr;

Style styleOf(const std::string& effort, const std::string& shape = "") {
  return applied({}, parseStyle(effort, shape, {}));
}

void expectHuman(const Show& show, float footHeight) {
  const Body& body = show.avatar().rig.body();
  const Vec3 foot = show.position(kLeftFoot, 0);
  ASSERT_NEAR(foot.y, footHeight, 0.01F);
  for (int frame = 0; frame < show.plan().duration * 15; ++frame) {
    const Seconds time = frame / 15.0;
    const BoneFrames frames = boneFrames(body, show.pose(time));
    ASSERT_LT(glm::distance(show.position(kLeftFoot, time), foot), 0.002F) << time;
    ASSERT_LT(handDepth(show, time), 0.012F) << time;
    for (const Side side : kSides) {
      const ArmPose arm = measureArm(body, frames, side);
      ASSERT_LT(std::abs(arm.twist), 115 * kDegree) << time;
      ASSERT_LT(std::abs(arm.extension), 85 * kDegree) << time;
      ASSERT_LT(std::abs(arm.deviation), 48 * kDegree) << time;
      ASSERT_GT(glm::length(arm.wrist), 0.2F * body.armLength(side)) << "the elbow folds too far at " << time;
    }
  }
  const Peaks peaks = wristPeaks(show);
  EXPECT_LT(peaks.speed, 4);
  EXPECT_LT(peaks.acceleration, 100) << peaks.accelerationTime;
}

std::string randomDials(Random& random, std::initializer_list<const char*> names) {
  std::string text;
  for (const char* name : names)
    text += fmt::format("{}={:.2f} ", name, std::clamp(random.between(-1.4F, 1.4F), -1.0F, 1.0F));
  return text;
}

TEST(RandomStyles, KeepEveryGestureHumanAndOnTime) {
  const RepertoirePtr repertoire = repertoireOf();
  Random random(4);
  const std::vector<MapEntry>& entries = builtinPack()->entries;
  for (const MapEntry& entry : entries) {
    if (entry.alias || entry.hand == Hands::Left) continue;
    const std::string effort = randomDials(random, {"space", "weight", "time", "flow"});
    const std::string shape = randomDials(random, {"horizontal", "vertical", "sagittal", "reach"});
    const std::string next = entries[random.below(entries.size())].asset->name;
    SCOPED_TRACE(
        fmt::format("{} {} then {}, {}{}", entry.asset->name, handsName(entry.hands()), next, effort, shape));
    const bool own = random.below(2) == 0;
    Show show(repertoire, {.policy = GesturePolicy::First, .style = own ? styleOf(effort, shape) : Style{}});
    show.send(fmt::format(
        "<bml effort='{}' shape='{}'><gesture id='g' lexeme='{}' mode='{}' stroke='2.5' priority='1'/>"
        "<gesture name='{}' stroke='4.3'/></bml>",
        own ? "" : effort, own ? "" : shape, entry.lexeme, handsName(entry.hands()), next));
    EXPECT_EQ(show.outcome("g").status, Status::Played);
    EXPECT_NEAR(show.outcome("g").sync[kStroke], 2.5, 1e-9);
    expectHuman(show, 0.08F);
  }
}

TEST(Style, AHandOnTheChestStaysThere) {
  for (const char* shape : {"horizontal=1 reach=1", "horizontal=-1 sagittal=1", "vertical=1 reach=1"}) {
    const std::string tag = fmt::format("<gesture lexeme='ME' stroke='3' effort='float' shape='{}'/>", shape);
    EXPECT_LT(glm::distance(Show().send(tag).wrist(kRight, 3),
                            Show().send("<gesture lexeme='ME' stroke='3'/>").wrist(kRight, 3)),
              0.02F)
        << shape;
  }
}

TEST(Style, AGlobalKeypointIgnoresShape) {
  const Scratch scratch;
  const auto moved = [&](const char* global) {
    const std::string key =
        fmt::format(R"({{"time": 0.8, "offset": [0.2, -0.1, 0.3], "global": {}}})", global);
    const RepertoirePtr repertoire = repertoireOf(
        mannequin(),
        {loadPack(scratch.write("pack.json", R"({"gestures": [{"lexeme": "K", "keys": [)" + key + "]}]}"))});
    const auto wrist = [&](const char* shape) {
      return Show(repertoire, {.style = styleOf("", shape)})
          .send("<gesture lexeme='K' stroke='2'/>")
          .position(kRightHand, 2);
    };
    return glm::distance(wrist(""), wrist("horizontal=1 vertical=-1"));
  };
  EXPECT_GT(moved("false"), 0.1F);
  EXPECT_LT(moved("true"), 0.01F);
}

TEST(Postures, ChangeSmoothlyAndCarryEveryGesture) {
  const RepertoirePtr repertoire = repertoireOf();
  const std::vector<Posture>& postures = builtinPack()->postures;
  ASSERT_EQ(postures.size(), 7U);
  for (const Posture& posture : postures) {
    for (const Posture& other : postures) {
      Show change(repertoire);
      change.send(
          fmt::format("<body posture='{}'/><body posture='{}' start='1'/>", posture.name, other.name));
      EXPECT_LT(wristPeaks(change).acceleration, 50) << posture.name << " to " << other.name;
    }
    for (const MapEntry& entry : builtinPack()->entries) {
      if (entry.alias || entry.secondChoice) continue;
      SCOPED_TRACE(entry.asset->name + " from " + posture.name);
      Show gesture(repertoire);
      gesture.send(fmt::format("<body posture='{}'/><gesture id='g' name='{}' stroke='2'/>", posture.name,
                               entry.asset->name));
      EXPECT_EQ(gesture.outcome("g").status, Status::Played);
      EXPECT_LT(wristPeaks(gesture).speed, 3);
      EXPECT_LT(wristPeaks(gesture).acceleration, 100);
    }
  }
}

TEST(Style, CharacterBlockAndBehaviourAddUpForEachPart) {
  Show show(repertoireOf(), {.style = styleOf("time=0.25 left.weight=1")});
  show.send(
      "<bml gestura:effort='time=0.5 weight=0.5'><gesture id='g' lexeme='WHY' stroke='2' "
      "gestura:effort='right.time=0.5'/></bml>");
  const Style style = show.outcome("g").style;
  EXPECT_EQ(style[kLeftArm].effort, (Effort{.weight = 1, .time = 0.75F}));
  EXPECT_EQ(style[kRightArm].effort, (Effort{.weight = 0.5F, .time = 1}));
}

TEST(Style, ASlowTempoYieldsBeforeAGestureIsPruned) {
  const auto slowly = [](const std::string& bml) {
    return std::move(Show(repertoireOf(), {.style = styleOf("time=-1")}).send(bml));
  };
  const std::string wave = "<gesture id='a' lexeme='WAVE' mode='RIGHT_HAND' stroke='3'/>";
  const Show show = slowly(wave + "<gesture id='b' lexeme='YOU' mode='RIGHT_HAND' stroke='4.8'/>");
  EXPECT_EQ(show.outcome("a").status, Status::Played);
  EXPECT_EQ(show.outcome("b").status, Status::Played);
  EXPECT_LT(show.outcome("a").sync[kStrokeEnd], slowly(wave).outcome("a").sync[kStrokeEnd] - 0.2);
  EXPECT_EQ(show.outcome("b").style[kRightArm].effort.time, -1);
}

TEST(Style, ASlowOneMakesNoCrowdedGestureFaster) {
  for (const char* lexeme : {"BEAT", "CHOP", "OFFER", "SWEEP"}) {
    for (const double gap : {0.5, 0.7, 1.0, 1.4}) {
      std::string bml;
      for (int i = 0; i < 4; ++i)
        bml += gestureTag(fmt::format("g{}", i), lexeme,
                          fmt::format("mode='RIGHT_HAND' stroke='{}'", 1 + gap * i));
      const auto peakIn = [&](const char* effort) {
        return wristPeaks(
                   Show(repertoireOf(), {.policy = GesturePolicy::First, .style = styleOf(effort)}).send(bml))
            .speed;
      };
      EXPECT_LT(peakIn("time=-1"), 1.15F * peakIn("")) << lexeme << " every " << gap << " s";
    }
  }
}

TEST(Style, ADialActsInMidGestureAndSmoothlyHoweverOftenItMoves) {
  const std::string held = "<gesture id='g' lexeme='OFFER' mode='RIGHT_HAND' stroke='1.5' relax='5'/>";
  Show plain;
  Show turned;
  plain.send(held);
  turned.send(held);
  for (int frame = 0; frame <= 30; ++frame)
    turned.performer().changeStyle(parseStyle("", fmt::format("horizontal={}", frame / 30.0), {}),
                                   2 + frame / 60.0);
  EXPECT_EQ(turned.position(kRightHand, 1.99), plain.position(kRightHand, 1.99));
  EXPECT_LT(turned.position(kRightHand, 3.1).x, plain.position(kRightHand, 3.1).x - 0.08F);
  EXPECT_LT(peaksOf([&](Seconds time) { return turned.position(kRightHand, time); }, 1.95, 3.5).acceleration,
            8);
}

TEST(Style, FixedPointsStayFixed) {
  for (const char* effort : {"time=1", "time=-1"}) {
    Show show;
    show.send(
        fmt::format("<gesture id='g' lexeme='SWEEP' start='1' stroke='2.1' end='3.2' effort='{}'/>", effort));
    EXPECT_THAT(show.warnings(), testing::IsEmpty());
    EXPECT_NEAR(show.outcome("g").sync[kStart], 1, 1e-9);
    EXPECT_NEAR(show.outcome("g").sync[kEnd], 3.2, 1e-9);
  }
}

TEST(Style, PresetsAndPersonalityAreEffort) {
  EXPECT_EQ(styleOf("Flick")[kTorso].effort, (Effort{-1, -1, 1, 0}));
  EXPECT_EQ(styleOf("punch, time = 0.5")[kLeftArm].effort, (Effort{1, 1, 0.5F, 0}));
  const Effort traits = styleOf("extraversion=1 conscientiousness=0.5")[kLeftArm].effort;
  EXPECT_NEAR(traits.space, 0.465F - 0.89F, 1e-6F);
  EXPECT_NEAR(traits.time, 0.99F - 0.425F, 1e-6F);
  EXPECT_THAT(errorOf([] { styleOf("time=2"); }), HasSubstr("from -1 to 1"));
  EXPECT_THAT(errorOf([] { styleOf("time=0,5"); }), HasSubstr("decimal point"));
}

TEST(Style, AnEmotionWithoutAMapIsAMood) {
  const std::string tag = "<gesture id='g' lexeme='CHOP' stroke='3'/>";
  const auto in = [&](const char* emotion) {
    return std::move(Show(repertoireOf(), {.emotion = emotion, .moods = builtinMoods()}).send(tag));
  };
  EXPECT_GT(in("angry").outcome("g").peakSpeed, 1.3F * in("").outcome("g").peakSpeed);
  EXPECT_GT(in("angry").outcome("g").peakJerk, 2 * in("sad").outcome("g").peakJerk);
  EXPECT_LT(in("sad").position(kHead, 0).y, in("").position(kHead, 0).y - 0.015F);
}

TEST(Style, PhrasesAndLiveDialsChangeWhatIsStillToCome) {
  const std::string gestures =
      "<gesture id='a' lexeme='CHOP' stroke='1.5'/><gesture id='b' lexeme='CHOP' stroke='6'/>";
  Show phrased;
  phrased.send(gestures + "<gestura:phrase start='a:end' end='4' effort='punch' shape='torso.vertical=-1'/>");
  Show live;
  Show before;
  live.send(gestures);
  before.send(gestures);
  live.performer().changeStyle(parseStyle("punch", "torso.vertical=-1", {}), 1.4);
  EXPECT_EQ(live.position(kRightHand, 1.39), before.position(kRightHand, 1.39));
  for (const Show* show : {&phrased, &live}) {
    EXPECT_EQ(show->outcome("a").style, Style{});
    EXPECT_GT(show->outcome("b").peakSpeed, 1.3F * before.outcome("b").peakSpeed);
    EXPECT_NEAR(show->outcome("b").sync[kStroke], 6, 1e-9);
    EXPECT_GT(show->position(kHead, 9).z, before.position(kHead, 9).z + 0.05F);
    expectHuman(*show, 0.08F);
  }
}

TEST(Style, SquashAndLimbVolumeScaleFleshOnlyWhenAskedTo) {
  const auto nodesOf = [](bool on) {
    Show show(repertoireOf(), {.squash = on, .limbVolume = on, .style = styleOf("weight=-1 flow=1")});
    Pose pose(mannequin()->model.skeleton.nodes.size());
    show.send("<gesture lexeme='OFFER' stroke='2'/>").performer().nodesAt(2, pose);
    return worldMatrices(mannequin()->model.skeleton, pose);
  };
  const std::vector<Mat4> off = nodesOf(false);
  const std::vector<Mat4> on = nodesOf(true);
  const BoneMap& bones = mannequin()->rig.bones();
  for (const Bone bone : {kUpperChest, kRightUpperArm}) {
    EXPECT_NEAR(glm::length(off[bones[bone]][1]), 1, 1e-4F);
    EXPECT_GT(glm::length(on[bones[bone]][1]), 1.04F);
  }
  EXPECT_LT(glm::distance(on[bones[kRightHand]][3], off[bones[kRightHand]][3]), 1e-4F);
  EXPECT_NEAR(glm::length(on[bones[kRightHand]][1]), 1, 1e-4F);
}

TEST(Restraint, ShrinksStrokesAndSwayButKeepsTimingHandsAndContact) {
  const auto at = [](float restraint, const char* lexeme) {
    return std::move(
        Show(repertoireOf(), {.restraint = restraint}).send(gestureTag("g", lexeme, "stroke='2'")));
  };
  const auto extent = [](const Show& show) {
    return glm::distance(show.wrist(kRight, show.outcome("g").sync[kStrokeStart]), show.wrist(kRight, 2));
  };
  EXPECT_NEAR(extent(at(0.5F, "SWEEP")) / extent(at(0, "SWEEP")), 0.5F, 0.1F);
  EXPECT_THAT(at(0.8F, "YOU").outcome("g").sync,
              testing::Pointwise(testing::DoubleNear(1e-6), at(0, "YOU").outcome("g").sync));
  EXPECT_LT(angleBetween(at(0.8F, "YOU").pose(2.1).rotation[kRightRingProximal],
                         at(0, "YOU").pose(2.1).rotation[kRightRingProximal]),
            0.01F);
  EXPECT_LT(glm::distance(at(0.8F, "ME").wrist(kRight, 2), at(0, "ME").wrist(kRight, 2)), 0.01F);

  const Show still = at(1, "YOU");
  EXPECT_EQ(still.outcome("g").status, Status::Pruned);
  const auto pace = [&](Bone bone) {
    return peaksOf([&](Seconds time) { return still.position(bone, time); }, 0, 10).speed;
  };
  EXPECT_LT(pace(kHips), 1e-4F);
  EXPECT_GT(pace(kLeftUpperArm), 1e-3F);
}

}  // namespace
}  // namespace gestura::test
