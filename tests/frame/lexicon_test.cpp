#include <fmt/core.h>

#include "body/ik/pinch.hpp"
#include "support/packs.hpp"
#include "support/skin_depth.hpp"

namespace gestura::test {
namespace {
using namespace impl;

Show alone(const std::string& lexeme, std::optional<Hands> hands = {}) {
  static const RepertoirePtr kRepertoire = repertoireOf();
  Show show(kRepertoire, {.policy = GesturePolicy::First});
  const std::string mode = hands ? fmt::format(" mode='{}'", handsName(*hands)) : "";
  show.send(gestureTag("g", lexeme, "stroke='2'" + mode));
  return show;
}

std::vector<std::string> lexemes() {
  std::vector<std::string> names;
  for (const MapEntry& entry : builtinPack()->entries) {
    if (!entry.alias && std::ranges::count(names, entry.lexeme) == 0) names.push_back(entry.lexeme);
  }
  return names;
}

/// From the joints alone, as a viewer sees it.
Vec3 rightPalm(const Show& show, Seconds time) {
  const Vec3 wrist = show.position(kRightHand, time);
  return glm::normalize(glm::cross(show.position(kRightIndexProximal, time) - wrist,
                                   show.position(kRightLittleProximal, time) - wrist));
}

float median(std::vector<float> values) {
  std::ranges::sort(values);
  return values[values.size() / 2];
}

/// How often `measure` falls from above `high` to below `low`, from the ready pose to the relax.
int fallsOf(const Show& show, float high, float low, const std::function<float(Seconds)>& measure) {
  const SyncTimes sync = show.outcome("g").sync;
  int falls = 0;
  bool raised = false;
  for (int frame = 0; sync[kReady] + frame / 60.0 < sync[kRelax] + 0.05; ++frame) {
    const float value = measure(sync[kReady] + frame / 60.0);
    if (raised && value < low) ++falls;
    raised = value > high || (raised && value >= low);
  }
  return falls;
}

/// Of the right hand, in engine space.
Vec3 fingertip(const Show& show, int finger, Seconds time) {
  const Body& body = show.avatar().rig.body();
  const Bone last = fingerBone(kRight, finger, 2);
  return boneFrames(body, show.pose(time))[last].toWorld(body.fingertip[kRight][finger] - body.joint[last]);
}

Vec3 middleOfHand(const Show& show, Side side, Seconds time) {
  return glm::mix(show.position(onSide(side, kLeftHand), time),
                  show.position(onSide(side, kLeftMiddleProximal), time), 0.8F);
}

Vec3 indexDirection(const Show& show, Side side, Seconds time) {
  return glm::normalize(show.position(onSide(side, kLeftIndexDistal), time) -
                        show.position(onSide(side, kLeftIndexProximal), time));
}

float closestJointsOfTwoHands(const BoneFrames& frames) {
  float closest = 1;
  for (const Bone left : kBones) {
    if (!isFinger(left) || sideOf(left) != kLeft) continue;
    for (const Bone right : kBones) {
      if (isFinger(right) && sideOf(right) == kRight)
        closest = std::min(closest, glm::distance(frames[left].position, frames[right].position));
    }
  }
  return closest;
}

TEST(Lexicon, IsLargeAndDescribed) {
  EXPECT_GE(lexemes().size(), 150U);
  std::map<std::string, std::string> nameByDescription;
  for (const MapEntry& entry : builtinPack()->entries) {
    if (entry.alias) continue;
    EXPECT_GT(entry.description.size(), 20U) << entry.lexeme;
    EXPECT_EQ(nameByDescription.emplace(entry.description, entry.asset->name).first->second,
              entry.asset->name);
  }
}

TEST(Lexicon, AnswersSmartBodysRequests) {
  const std::map<std::string, std::vector<std::string>> typesByLexeme{
      {"BEAT", {"RHYTHM"}},
      {"DEICTIC", {"CENTER", "HERE", "LEFT", "ME", "RIGHT", "WE", "YOU"}},
      {"EMBLEM", {"GREETING"}},
      {"METAPHORIC",
       {"ASIDE", "ASSUMPTION", "CONTRAST", "EMPTY", "FRAME", "INCLUSIVITY", "INDIFFERENCE",
        "INTENSIFIER_POSITIVE", "NEGATION", "OBLIGATION", "QUESTION", "RHETORICAL", "STOP", "SURROUND",
        "UNCERTAINTY"}}};
  const RepertoirePtr repertoire = repertoireOf();
  for (const auto& [lexeme, types] : typesByLexeme) {
    for (const std::string& type : types) {
      Show show(repertoire);
      show.send(gestureTag("g", lexeme, fmt::format("type='{}'", type)));
      EXPECT_EQ(show.outcome("g").status, Status::Played) << lexeme << " " << type;
    }
  }
}

TEST(Lexicon, AMotionThatIsNamedTakesTheHandsOfItsMode) {
  const auto named = [](const char* name, Hands hands, std::optional<Hands> busy = {}) {
    CharacterSettings settings;
    settings.busyHand = busy;
    Show show(repertoireOf(), settings);
    show.send(fmt::format("<gesture id='g' name='{}' mode='{}' stroke='2'/>", name, handsName(hands)));
    return show;
  };
  const auto raised = [](const Show& show) {
    return handsMoved({show.position(kLeftHand, 2).y > 1.2F, show.position(kRightHand, 2).y > 1.2F});
  };
  for (const Hands hands : {Hands::Left, Hands::Right, Hands::Both}) {
    const Show wave = named("wave", hands);
    EXPECT_EQ(raised(wave), hands);
    EXPECT_EQ(wave.outcome("g").hand, hands);
    EXPECT_THAT(wave.warnings(), testing::IsEmpty());
  }
  EXPECT_EQ(raised(named("wave", Hands::Left, Hands::Left)), Hands::Right);
  EXPECT_EQ(raised(named("wave", Hands::Left, Hands::Right)), Hands::Left);
  const Show clap = named("clap", Hands::Left);
  EXPECT_EQ(clap.outcome("g").hand, Hands::Both);
  EXPECT_THAT(clap.warnings(), testing::ElementsAre(testing::HasSubstr("clap has no LEFT_HAND form")));
}

TEST(Lexicon, EveryFormIsSmoothAndKeepsItsHandsClear) {
  for (const MapEntry& entry : builtinPack()->entries) {
    if (entry.alias) continue;
    SCOPED_TRACE(fmt::format("{} with {}", entry.asset->name, handsName(entry.hands())));
    impl::Pack only = *builtinPack();
    only.entries = {entry};
    Show show(repertoireOf(mannequin(), {indexed(only)}));
    show.send(gestureTag("g", entry.lexeme, "stroke='2'"));
    ASSERT_EQ(show.outcome("g").status, Status::Played);
    const Peaks peaks = wristPeaks(show);
    EXPECT_LT(peaks.speed, 2.4F);
    EXPECT_LT(peaks.acceleration, 30);
    const SyncTimes sync = show.outcome("g").sync;
    for (int step = 0; sync[kStart] + step / 15.0 < sync[kEnd]; ++step) {
      const Seconds time = sync[kStart] + step / 15.0;
      ASSERT_LT(handDepth(show, time), 0.006F) << time;
      if (entry.hands() != Hands::Both) continue;
      ASSERT_GT(closestJointsOfTwoHands(boneFrames(show.avatar().rig.body(), show.pose(time))), 0.012F)
          << time;
    }
  }
}

TEST(Lexicon, PeakSpeedAndAccelerationAreHuman) {
  std::vector<float> speeds;
  std::vector<float> accelerations;
  for (const std::string& lexeme : lexemes()) {
    const Peaks peaks = wristPeaks(alone(lexeme));
    speeds.push_back(peaks.speed);
    accelerations.push_back(peaks.acceleration);
  }
  fmt::print("median peaks: {:.2f} m/s and {:.1f} m/s²\n", median(speeds), median(accelerations));
  EXPECT_NEAR(median(speeds), 1.15F, 0.35F);
  EXPECT_NEAR(median(accelerations), 8.5F, 3.5F);
}

TEST(Lexicon, PreparationsCurve) {
  for (const std::string& lexeme : lexemes()) {
    const Show show = alone(lexeme);
    const SyncTimes sync = show.outcome("g").sync;
    const Side side = show.outcome("g").hand == Hands::Left ? kLeft : kRight;
    const Vec3 from = show.wrist(side, sync[kStart]);
    const Vec3 chord = show.wrist(side, sync[kReady]) - from;
    const Vec3 half = show.wrist(side, (sync[kStart] + sync[kReady]) / 2) - from;
    EXPECT_GT(glm::length(across(half, glm::normalize(chord))), 0.05F * glm::length(chord)) << lexeme;
  }
}

TEST(Lexicon, FingersTrailTheWrist) {
  const Show show = alone("YOU");
  const SyncTimes sync = show.outcome("g").sync;
  const auto halfway = [&](auto measure) {
    const float middle = (measure(sync[kStrokeStart]) + measure(sync[kStrokeEnd])) / 2;
    Seconds time = sync[kStrokeStart];
    while (measure(time) < middle) time += 0.005;
    return time;
  };
  const Seconds wrist = halfway([&](Seconds time) { return show.wrist(kRight, time).z; });
  const Seconds finger = halfway([&](Seconds time) {
    return angleBetween(show.pose(time).rotation[kRightRingIntermediate], kNoRotation);
  });
  EXPECT_NEAR(finger - wrist, 0.07, 0.04);
}

TEST(Lexicon, WaveOscillatesAboveTheShoulder) {
  const Show show = alone("WAVE");
  const SyncTimes sync = show.outcome("g").sync;
  int crossings = 0;
  const float middle = (show.wrist(kRight, sync[kStrokeStart]).x + show.wrist(kRight, sync[kStroke]).x) / 2;
  for (int frame = 1; sync[kStrokeStart] + frame / 60.0 < sync[kStrokeEnd]; ++frame) {
    const Seconds time = sync[kStrokeStart] + frame / 60.0;
    crossings +=
        (show.wrist(kRight, time).x < middle) != (show.wrist(kRight, time - 1 / 60.0).x < middle) ? 1 : 0;
    EXPECT_GT(show.position(kRightHand, time).y, show.position(kRightUpperArm, time).y);
  }
  EXPECT_GE(crossings, 4);
}

TEST(Lexicon, ClapBringsThePalmsTogetherFourTimes) {
  const Show show = alone("CLAP");
  const auto gap = [&](Seconds time) {
    return glm::distance(middleOfHand(show, kLeft, time), middleOfHand(show, kRight, time));
  };
  EXPECT_EQ(fallsOf(show, 0.15F, 0.045F, gap), 4);
  EXPECT_LT(gap(2), 0.045F);
  EXPECT_LT(angleBetween(rightPalm(show, 2), kX), 20 * kDegree);
}

TEST(Lexicon, SoSoRocksAboutALevelPalm) {
  const Show show = alone("SO_SO");
  EXPECT_GE(fallsOf(show, 0.3F, -0.3F, [&](Seconds time) { return rightPalm(show, time).x; }), 2);
  EXPECT_LT(rightPalm(show, 2).y, -0.7F);
}

TEST(Lexicon, ComeBeckonsTwice) {
  const Show show = alone("COME");
  const auto reach = [&](Seconds time) {
    return fingertip(show, 2, time).z - show.position(kRightHand, time).z;
  };
  EXPECT_EQ(fallsOf(show, 0.1F, 0.02F, reach), 2);
}

TEST(Lexicon, CycleRollsTheHandsRoundEachOther) {
  const Show show = alone("CYCLE");
  const SyncTimes sync = show.outcome("g").sync;
  const auto spoke = [&](int step) {
    const Seconds time = std::lerp(sync[kStrokeStart], sync[kStrokeEnd], step / 60.0);
    return glm::normalize(across(middleOfHand(show, kRight, time) - middleOfHand(show, kLeft, time), kX));
  };
  float turned = 0;
  for (int step = 0; step < 60; ++step) turned += std::asin(glm::cross(spoke(step), spoke(step + 1)).x);
  EXPECT_NEAR(turned, 720 * kDegree, 45 * kDegree);
}

TEST(Lexicon, CountingShowsThatManyStraightFingers) {
  int number = 0;
  for (const char* lexeme : {"ONE", "TWO", "THREE", "FOUR", "FIVE"}) {
    const Show show = alone(lexeme);
    const Seconds time = show.outcome("g").sync[kStrokeEnd];
    const auto fromLittleKnuckle = [&](Vec3 point) {
      return glm::distance(point, show.position(kRightLittleProximal, time));
    };
    int shown = fromLittleKnuckle(fingertip(show, 0, time)) > 0.1F ? 1 : 0;
    for (int finger = 1; finger < kFingerCount; ++finger) {
      const Vec3 along = fingertip(show, finger, time) - show.position(fingerBone(kRight, finger, 0), time);
      shown += along.y > 0.06F ? 1 : 0;
    }
    EXPECT_EQ(shown, ++number) << lexeme;
  }
}

TEST(Lexicon, OkClosesItsRing) {
  const Show show = alone("OK");
  EXPECT_LT(glm::distance(fingertip(show, 0, 2.2), fingertip(show, 1, 2.2)), 0.02F);
}

TEST(Lexicon, ContactsTouchTheirPlaces) {
  struct Contact {
    const char* lexeme;
    Place place;
    float within;
  };
  for (const auto& [lexeme, place, within] : {Contact{"QUIET", Place::Mouth, 0.025F},
                                              {"THINK", Place::Chin, 0.04F},
                                              {"LISTEN", Place::Ear, 0.05F},
                                              {"ME", Place::Chest, 0.04F},
                                              {"THANKS", Place::Chest, 0.04F},
                                              {"SCRATCH_HEAD", Place::Crown, 0.07F}}) {
    const Show show = alone(lexeme);
    const Seconds time = 2.1;
    const Physique& physique = *show.avatar().physique;
    const BoneFrames frames = boneFrames(physique.body, show.pose(time));
    const Landmark landmark = physique.landmark(place, kRight);
    std::vector<Vec3> points;
    for (int finger = 0; finger < kFingerCount; ++finger) {
      points.push_back(fingertip(show, finger, time));
      for (int segment = 0; segment < 3; ++segment)
        points.push_back(frames[fingerBone(kRight, finger, segment)].position);
    }
    float toPlace = 1;
    float toSkin = 1;
    for (const Vec3 point : points) {
      const Vec3 local = frames[landmark.bone].toLocal(point);
      toPlace = std::min(toPlace, glm::distance(local, landmark.local));
      for (const Volume& volume : physique.volumes) {
        if (volume.bone == landmark.bone) toSkin = std::min(toSkin, distanceTo(volume, local).distance);
      }
    }
    EXPECT_LT(toPlace, within) << lexeme;
    EXPECT_LT(toSkin, physique.handRadius) << lexeme;
  }
}

TEST(Lexicon, RingsCloseAndFingersFindTheFaceOnEveryRig) {
  REQUIRE_CORPUS();
  for (const std::filesystem::path& file : corpusRigs()) {
    SCOPED_TRACE(file.filename());
    const RepertoirePtr repertoire = repertoireOf(loadAvatar(file));
    const Physique& physique = repertoire->physique();
    if (!physique.body.present[kRightIndexProximal]) continue;
    const float hand = physique.body.handLength(kRight);
    const auto making = [&](const char* lexeme) {
      Show show(repertoire, {.policy = GesturePolicy::First});
      show.send(gestureTag("g", lexeme, "stroke='2' mode='RIGHT_HAND'"));
      return show;
    };
    const Show ok = making("OK");
    const ArmPose ring = measureArm(physique.body, boneFrames(physique.body, ok.pose(2.1)), kRight);
    EXPECT_LT(pinchGaps(physique.body, kRight, ring.fingers)[0], 0.05);
    for (const auto& [lexeme, place] : {std::pair("QUIET", Place::Mouth), {"THINK", Place::Chin}}) {
      const Show show = making(lexeme);
      const BoneFrames frames = boneFrames(physique.body, show.pose(2.1));
      const Vec3 goal = frames[kHead].toWorld(physique.feature(place, kRight).local);
      float nearest = 1;
      for (int finger = 0; finger < kFingerCount; ++finger) {
        nearest = std::min({nearest, glm::distance(fingertip(show, finger, 2.1), goal),
                            glm::distance(frames[fingerBone(kRight, finger, 2)].position, goal)});
      }
      EXPECT_LT(nearest, 0.2 * hand) << lexeme;
    }
  }
}

TEST(Lexicon, RubNeckLaysTheFingersOnTheFarSideOfTheNeck) {
  const Show show = alone("RUB_NECK");
  const Vec3 neck = glm::mix(show.position(kNeck, 2.1), show.position(kHead, 2.1), 0.3F);
  const Vec3 finger = show.position(kRightIndexDistal, 2.1);
  EXPECT_LT(glm::distance(finger, neck), 0.075F);
  EXPECT_GT(finger.x, neck.x + 0.03F);
}

TEST(Lexicon, PointsGoTheRightWayWithEitherHand) {
  for (const auto& [lexeme, direction] :
       {std::pair("LEFT", kX), {"RIGHT", -kX}, {"UP", kY}, {"DOWN", -kY}, {"YOU", kZ}}) {
    for (const Side side : kSides) {
      const Show show = alone(lexeme, side == kLeft ? Hands::Left : Hands::Right);
      EXPECT_LT(angleBetween(indexDirection(show, side, 2.1), direction), 30 * kDegree) << lexeme << side;
    }
  }
}

TEST(Lexicon, BowBendsAtTheHipsOverPlantedFeet) {
  const Show show = alone("BOW");
  EXPECT_GT(angleBetween(show.position(kNeck, 2.1) - show.position(kHips, 2.1), kY), 25 * kDegree);
  EXPECT_LT(show.position(kHips, 2.1).z, show.position(kHips, 0).z - 0.03F);
  for (const Bone foot : {kLeftFoot, kRightFoot})
    EXPECT_LT(glm::distance(show.position(foot, 2.1), show.position(foot, 0)), 0.002F);
}

TEST(Lexicon, PalmsFaceAsTheirMeaningsDemandOnEveryRig) {
  std::vector<AvatarPtr> avatars{mannequin()};
  if (std::filesystem::is_directory(corpus())) {
    for (const auto& file : corpusRigs()) avatars.push_back(loadAvatar(file));
  }
  for (const AvatarPtr& avatar : avatars) {
    if (!avatar->rig.bones().has(kRightLittleProximal)) continue;
    const RepertoirePtr repertoire = repertoireOf(avatar);
    for (const auto& [lexeme, facing] :
         {std::pair("STOP", kZ), {"WAVE", kZ}, {"OFFER", kY}, {"ME", -kZ}, {"NEGATE", -kY}, {"CHOP", kX}}) {
      Show show(repertoire);
      const Vec3 palm = rightPalm(show.send(gestureTag("g", lexeme, "mode='RIGHT_HAND' stroke='2'")), 2.1);
      EXPECT_LT(angleBetween(palm, avatar->rig.placement().rotation * facing), 35 * kDegree)
          << lexeme << " on " << avatar->model.file;
    }
  }
}

TEST(Lexicon, ShouldersRiseAndTwoHandsDifferALittle) {
  const Show shrug = alone("SHRUG");
  EXPECT_GT(shrug.position(kLeftUpperArm, 2).y, shrug.position(kLeftUpperArm, 0).y + 0.04F);
  const float difference = glm::distance(shrug.wrist(kLeft, 2), mirrored(shrug.wrist(kRight, 2)));
  EXPECT_NEAR(difference, 0.025F, 0.02F);
  const Show wave = alone("WAVE");
  EXPECT_GT(wave.position(kRightUpperArm, 2).y, wave.position(kRightUpperArm, 0).y + 0.008F);
}

}  // namespace
}  // namespace gestura::test
