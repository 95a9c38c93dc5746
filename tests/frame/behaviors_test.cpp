#include <fmt/core.h>

#include "body/ik/bearing.hpp"
#include "formats/script/bml.hpp"
#include "laban/style.hpp"
#include "support/show.hpp"

namespace gestura::test {
namespace {
using namespace impl;
using testing::IsEmpty;

/// In engine space: ahead, high, low, far to each side, and behind.
constexpr std::array kPlaces{Vec3(0.4F, 1.3F, 3), Vec3(-0.8F, 2.9F, 1.6F), Vec3(1.2F, 0, 1.5F),
                             Vec3(3, 1.4F, 0.2F), Vec3(-2, 1, -0.3F),      Vec3(-1.5F, 1.5F, -2)};

std::string written(Vec3 point) { return fmt::format("{},{},{}", point.x, point.y, point.z); }

float degreesOff(Vec3 from, Vec3 through, Vec3 target) {
  return angleBetween(through - from, target - from) / kDegree;
}

/// The worst of the lines that a viewer might take for the pointing one, on the rig's own nodes.
float pointingError(const Show& show, Side side, Vec3 target, Seconds time) {
  const std::vector<Mat4> world = show.world(time);
  const BoneMap& bones = show.avatar().rig.bones();
  const auto at = [&](Bone left) { return Vec3(world[bones[onSide(side, left)]][3]); };
  float worst = std::max(degreesOff(at(kLeftUpperArm), at(kLeftHand), target),
                         degreesOff(at(kLeftLowerArm), at(kLeftHand), target));
  if (!bones.has(onSide(side, kLeftIndexDistal))) return worst;
  for (const Bone from : {kLeftHand, kLeftIndexProximal})
    worst = std::max(worst, degreesOff(at(from), at(kLeftIndexDistal), target));
  return worst;
}

/// Where a node looks that looked straight ahead in the T-pose.
Vec3 facing(const Show& show, Bone bone, Seconds time) {
  const Rig& rig = show.avatar().rig;
  const int node = rig.bones()[bone];
  const Mat4 rest = worldMatrices(rig.skeleton(), rig.tPose())[node];
  return glm::normalize(Mat3(show.world(time)[node]) * glm::inverse(Mat3(rest)) *
                        (rig.placement().rotation * kZ));
}

float gazeError(const Show& show, Vec3 target, Seconds time) {
  const Bone looker = show.avatar().rig.bones().has(kLeftEye) ? kLeftEye : kHead;
  return angleBetween(facing(show, looker, time), target - show.position(looker, time)) / kDegree;
}

Side sideOf(const Outcome& outcome) { return outcome.hand == Hands::Left ? kLeft : kRight; }

void checkAiming(const AvatarPtr& avatar) {
  const RepertoirePtr repertoire = repertoireOf(avatar);
  const float size = avatar->physique->height() / 1.75F;
  constexpr std::array kStyles{"", "effort='punch' shape='reach=-1 vertical=-1'",
                               "effort='float' shape='horizontal=-1 sagittal=1'"};
  for (std::size_t i = 0; i < kPlaces.size(); ++i) {
    const Vec3 target = avatar->rig.placement().toWorld(kPlaces[i] * std::max(1.0F, size));
    SCOPED_TRACE(avatar->model.file + " " + written(kPlaces[i]));
    Show pointing(repertoire);
    pointing.send(fmt::format("<pointing id='p' target='{}' stroke='2' relax='3.5' {}/>", written(target),
                              kStyles[i % 3]));
    EXPECT_THAT(pointing.warnings(), IsEmpty());
    for (const Seconds time : {2.0, 2.7, 3.5})
      EXPECT_LT(pointingError(pointing, sideOf(pointing.outcome("p")), target, time), 3) << time;

    Show looking(repertoire);
    looking.send(fmt::format("<gaze target='{}' ready='1.2' relax='3'/><gesture lexeme='WHY' stroke='2'/>",
                             written(target)));
    for (const Seconds time : {1.2, 2.0, 3.0}) EXPECT_LT(gazeError(looking, target, time), 3) << time;
  }
}

TEST(Aiming, PointingAndGazeHitTheirTargetsOnTheMannequin) { checkAiming(mannequin()); }

TEST(Aiming, PointingAndGazeHitTheirTargetsOnOtherRigs) {
  REQUIRE_CORPUS();
  for (const char* file : {"rocketbox_female05_apose_cm.glb", "crimsom_vrm0.vrm",
                           "quaternius_male_unreal.glb", "valid_aian_f1_meshopt.glb"})
    checkAiming(loadAvatar(corpus() / "rigs" / file));
}

TEST(Aiming, TheNearerHandPointsUnlessTheOtherIsAsked) {
  for (const auto& [mode, hand] :
       {std::pair("", Hands::Left), {"RIGHT_HAND", Hands::Right}, {"BOTH_HANDS", Hands::Both}}) {
    Show show;
    show.send(fmt::format("<pointing id='p' target='2,1.4,1' mode='{}' stroke='1.5'/>", mode));
    EXPECT_EQ(show.outcome("p").hand, hand);
    EXPECT_LT(pointingError(show, sideOf(show.outcome("p")), {2, 1.4F, 1}, 1.6), 3) << mode;
    EXPECT_LT(wristPeaks(show).acceleration, 40) << mode;
  }
}

TEST(Aiming, PointsInARowEachHitAndStaySmooth) {
  std::string script;
  for (std::size_t i = 0; i < kPlaces.size(); ++i)
    script +=
        fmt::format("<pointing id='p{}' target='{}' stroke='{}'/>", i, written(kPlaces[i]), 1.5 + 1.6 * i);
  Show show;
  show.send(script);
  EXPECT_THAT(show.warnings(), IsEmpty());
  for (std::size_t i = 0; i < kPlaces.size(); ++i)
    EXPECT_LT(pointingError(show, sideOf(show.outcome(fmt::format("p{}", i))), kPlaces[i], 1.5 + 1.6 * i), 3)
        << i;
  EXPECT_LT(wristPeaks(show).speed, 3.5);
  EXPECT_LT(wristPeaks(show).acceleration, 40) << wristPeaks(show).accelerationTime;
}

TEST(Aiming, FollowsATargetThatMoves) {
  const auto path = [](Seconds time) { return Vec3(2 - 0.7F * time, 1.4F + 0.3F * std::sin(time), 2.5F); };
  Show show;
  show.performer().moveTarget("bird", path(0), 0);
  show.send("<pointing id='p' target='bird' stroke='1.2' relax='6'/><gazeShift target='bird'/>");
  for (int frame = 1; frame < 180; ++frame) {
    const Seconds time = frame / 30.0;
    show.performer().moveTarget("bird", path(time), time);
    if (time < 1.2 || frame % 10 != 0) continue;
    EXPECT_LT(pointingError(show, kLeft, path(time), time), 3) << time;
    EXPECT_LT(gazeError(show, path(time), time), 3) << time;
  }
}

float yawOf(const Show& show, Bone bone, Seconds time) {
  return bearingOf(facing(show, bone, time)).x / kDegree;
}

TEST(Gaze, InfluenceSaysHowFarDownTheTurnGoes) {
  const auto turnOf = [](const char* influence, Bone bone) {
    Show show;
    show.send(fmt::format("<gaze target='4,1.65,10' influence='{}' ready='1' relax='2'/>", influence));
    EXPECT_LT(gazeError(show, {4, 1.65F, 10}, 1.5), 3) << influence;
    return yawOf(show, bone, 1.5) - yawOf(Show(), bone, 1.5);
  };
  EXPECT_NEAR(turnOf("EYES", kHead), 0, 1);
  EXPECT_NEAR(turnOf("HEAD", kHead), 22, 3);
  EXPECT_NEAR(turnOf("HEAD", kUpperChest), 0, 0.1);
  EXPECT_GT(turnOf("SHOULDER", kUpperChest), 5);
  EXPECT_GT(turnOf("WAIST", kSpine), 2 * turnOf("SHOULDER", kSpine));
  EXPECT_NEAR(turnOf("WAIST", kHips), 0, 0.1);
  EXPECT_GT(turnOf("WHOLE", kHips), 4);
}

TEST(Gaze, TheEyesLeadAndBlinkAndAPassingGazeReturnsToTheShift) {
  Show show;
  show.send(
      "<gazeShift target='-1,1.65,4'/><gaze target='2,1.65,4' offsetAngle='10' offsetDirection='LEFT' "
      "start='2' ready='2.6' end='5'/>");
  EXPECT_GT(yawOf(show, kLeftEye, 2.2) - yawOf(show, kHead, 2.2), 20);
  EXPECT_GT(show.performer().faceAt(2.09, show.pose(2.09)).shapes[kEyeBlinkLeft], 0.9);
  EXPECT_NEAR(yawOf(show, kHead, 3), 26.6 + 10, 2);
  EXPECT_LT(gazeError(show, {-1, 1.65F, 4}, 6), 3);
  EXPECT_LT(glm::distance(show.position(kLeftFoot, 3), Show().position(kLeftFoot, 3)), 1e-3);
}

TEST(Gaze, AHeadDirectionShiftLeavesTheEyesOnTheirTarget) {
  Show show;
  show.send("<gazeShift target='0,1.65,5'/><headDirectionShift target='2,1.65,5' start='1'/>");
  EXPECT_NEAR(yawOf(show, kHead, 3), 21.8, 2);
  EXPECT_LT(gazeError(show, {0, 1.65F, 5}, 3), 3);
}

/// How often `angle` rises above `level` during the first four seconds.
int peaksAbove(const std::function<float(Seconds)>& angle, float level) {
  int count = 0;
  for (int frame = 1; frame < 120; ++frame)
    count += angle((frame - 1) / 30.0) <= level && angle(frame / 30.0) > level ? 1 : 0;
  return count;
}

TEST(Head, NodsAndShakesRepeatAndPeakAtTheirStroke) {
  const Show still;
  const auto turn = [&](const Show& show, Seconds time) {
    const auto bearing = [&](const Show& one) {
      return bearingOf(boneFrames(one.avatar().rig.body(), one.pose(time))[kHead].rotation * kZ);
    };
    return (bearing(show) - bearing(still)) / kDegree;
  };
  Show nod;
  nod.send("<head lexeme='NOD' repetition='3' amount='0.5' stroke='1'/>");
  EXPECT_EQ(peaksAbove([&](Seconds time) { return -turn(nod, time).y; }, 5), 3);
  EXPECT_NEAR(turn(nod, 1).y, -11, 0.5);
  EXPECT_GT(std::min(turn(nod, 0.95).y, turn(nod, 1.05).y), turn(nod, 1).y);
  EXPECT_LT(angleBetween(facing(nod, kLeftEye, 1), facing(still, kLeftEye, 1)), 0.5F * kDegree);
  Show shake;
  shake.send("<head lexeme='SHAKE' repetition='2' stroke='1'/>");
  EXPECT_EQ(peaksAbove([&](Seconds time) { return turn(shake, time).x; }, 6), 2);
  EXPECT_EQ(peaksAbove([&](Seconds time) { return -turn(shake, time).x; }, 6), 2);
}

TEST(Face, AnExpressionComesAndGoesOverAShift) {
  Show show;
  show.send(
      "<faceShift><lexeme lexeme='RAISE_MOUTH_CORNERS' amount='0.4'/></faceShift>"
      "<faceLexeme lexeme='RAISE_LEFT_BROW' amount='0.8' start='1' attackPeak='1.5' relax='2' end='3'/>");
  const auto weight = [&](FaceShape shape, Seconds time) {
    return show.performer().faceAt(time, show.pose(time)).shapes[shape];
  };
  EXPECT_EQ(weight(kBrowOuterUpLeft, 1), 0);
  EXPECT_NEAR(weight(kBrowOuterUpLeft, 1.7), 0.8, 1e-5);
  EXPECT_EQ(weight(kBrowOuterUpRight, 1.7), 0);
  EXPECT_EQ(weight(kBrowOuterUpLeft, 3), 0);
  EXPECT_NEAR(weight(kMouthSmileRight, 9), 0.4, 1e-5);
}

TEST(Posture, PosesCombineAndAPassingOneReturns) {
  Show show;
  show.send(
      "<postureShift start='1'><stance type='SITTING'/></postureShift>"
      "<posture start='3' ready='4' relax='5' end='6'><pose part='LEFT_ARM' lexeme='ARMS_AKIMBO'/>"
      "<pose part='WHOLEBODY' lexeme='LEANING_FORWARD'/></posture>");
  EXPECT_THAT(show.warnings(), IsEmpty());
  for (const Seconds time : {2.5, 4.5, 7.0}) EXPECT_LT(show.position(kHips, time).y, 0.7) << time;
  EXPECT_GT(show.position(kHead, 4.5).z, show.position(kHead, 2.5).z + 0.05);
  EXPECT_GT(glm::distance(show.wrist(kLeft, 4.5), show.wrist(kLeft, 2.5)), 0.15);
  EXPECT_LT(glm::distance(show.wrist(kLeft, 7), show.wrist(kLeft, 2.5)), 0.03);

  show.send("<bml composition='REPLACE'/>", 8);
  EXPECT_NEAR(show.position(kHips, 10).y, Show().position(kHips, 10).y, 0.02);
}

TEST(Attention, ListeningNodsAndThinkingLooksAway) {
  const Show idle;
  Show show;
  show.performer().attend(Attention::Listening, 0);
  const auto dip = [&](Seconds time) {
    return (facing(idle, kHead, time).y - facing(show, kHead, time).y) / kDegree;
  };
  EXPECT_GE(peaksAbove(dip, 4), 1);
  EXPECT_LT(angleBetween(facing(show, kLeftEye, 3), facing(idle, kLeftEye, 3)), kDegree);
  show.performer().attend(Attention::Thinking, 4);
  EXPECT_GT(angleBetween(facing(show, kLeftEye, 6), facing(idle, kLeftEye, 6)), 10 * kDegree);
  show.performer().attend(Attention::Idle, 7);
  EXPECT_LT(angleBetween(facing(show, kHead, 8), facing(idle, kHead, 8)), 0.01 * kDegree);
}

TEST(Interrupt, AtAnyMomentLeavesThePastAloneAndRetractsSmoothly) {
  const std::string script =
      "<gesture lexeme='WAVE' stroke='1.2'/><gesture lexeme='BIG' stroke='3' relax='4'/>"
      "<pointing target='-2,2,1' stroke='5.2' relax='6'/><head lexeme='SHAKE' repetition='9'/><gaze "
      "target='1,1,2' start='2' end='6'/>";
  Show whole;
  whole.send(script);
  const Show rest;
  for (int step = 0; step < 19; ++step) {
    const Seconds moment = 0.3 + 0.35 * step;
    Show show;
    show.send(script).performer().interrupt(moment);
    for (const Bone bone : {kLeftHand, kRightHand, kHead}) {
      SCOPED_TRACE(fmt::format("{} at {}", boneName(bone), moment));
      const auto place = [&](Seconds time) {
        return boneFrames(show.avatar().rig.body(), show.pose(time))[bone].position;
      };
      EXPECT_LT(glm::distance(show.position(bone, moment - 0.01), whole.position(bone, moment - 0.01)), 1e-5);
      const Peaks peaks = peaksOf(place, moment - 0.1, moment + 1.3);
      EXPECT_LT(peaks.speed, 3);
      EXPECT_LT(peaks.acceleration, 40) << peaks.accelerationTime;
      EXPECT_LT(glm::distance(show.position(bone, moment + 1.5), rest.position(bone, moment + 1.5)), 1e-3);
    }
  }
}

TEST(Revision, MovesTheStrokesThatAreStillToCome) {
  const auto line = [](Seconds stall) {
    return parseBml(
        fmt::format(
            "<bml id='b'><speech id='s' start='0' wordTimes='1 1.4 {} {} {} {}'><text><sync id='a'/>You "
            "<sync id='b'/>huge <sync id='c'/>me</text></speech><gesture id='a' lexeme='YOU' stroke='s:a'/>"
            "<gesture id='b' lexeme='BIG' stroke='s:b'/><gesture id='c' lexeme='ME' stroke='s:c'/></bml>",
            2.5 + stall, 3 + stall, 4 + stall, 4.4 + stall),
        "line", {});
  };
  for (const Seconds moment : {1.1, 1.8, 2.3}) {
    Show show;
    show.performer().perform(line(0), 0);
    show.performer().revise(line(0.3), moment);
    EXPECT_THAT(show.warnings(), IsEmpty());
    EXPECT_DOUBLE_EQ(show.outcome("a").sync[kStroke], 1);
    EXPECT_DOUBLE_EQ(show.outcome("b").sync[kStroke], 2.8);
    EXPECT_DOUBLE_EQ(show.outcome("c").sync[kStroke], 4.3);
    EXPECT_LT(wristPeaks(show).acceleration, 40) << moment;
  }
}

TEST(Slack, LetsAStrokeComeLateRatherThanBePruned) {
  Show show;
  show.send(
      "<gesture id='a' lexeme='WAVE' stroke='0.2' slack='0.8'/><gesture id='b' lexeme='YOU' stroke='5' "
      "slack='0.5'/>");
  EXPECT_THAT(show.warnings(), IsEmpty());
  EXPECT_THAT(show.outcome("a").sync[kStroke], testing::AllOf(testing::Gt(0.3), testing::Le(1.0)));
  EXPECT_DOUBLE_EQ(show.outcome("b").sync[kStroke], 5);
}

}  // namespace
}  // namespace gestura::test
