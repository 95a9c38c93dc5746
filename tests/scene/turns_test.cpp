#include "api/allocations.hpp"
#include "scene/live_scene.hpp"

namespace gestura::test {
namespace {

using testing::DoubleNear;
using testing::HasSubstr;
using testing::IsEmpty;

constexpr const char* kLong =
    "We walked along the river for an hour. The water was high, and the path was muddy. Then the rain began, "
    "and "
    "we ran for the old mill. Nobody had been there for years.";

struct Three : testing::Test, LiveScene {
  Three() {
    for (const char* name : {"Anna", "Ben", "Cleo"}) add(name);
  }

  /// When each comes to have the turn, with "" for a silence.
  std::vector<std::pair<std::string, double>> turnsUntil(double end) {
    std::vector<std::pair<std::string, double>> turns;
    for (; scene.time() < end; scene.advance(0.01)) {
      if (turns.empty() || turns.back().first != scene.speaking())
        turns.emplace_back(scene.speaking(), scene.time());
    }
    return turns;
  }
};

TEST(Group, StandsWithinTalkingDistanceAndFacesInwards) {
  for (int count = 2; count <= 6; ++count) {
    LiveScene live;
    for (int i = 0; i < count; ++i)
      live.add(std::to_string(i), LiveScene::mannequin(), Settings().set("speaker", "none"));
    for (int i = 0; i + 1 < count; ++i) {
      const float gap = glm::distance(live.at(std::to_string(i)), live.at(std::to_string(i + 1)));
      EXPECT_THAT(gap, testing::AllOf(testing::Gt(0.85), testing::Lt(1.4))) << count;
    }
    for (int i = 0; i < count; ++i) {
      const Placement placement = live.scene.placement(std::to_string(i));
      EXPECT_LT(std::abs(placement.heading), impl::kPi / 2) << "nobody has their back to +Z";
      EXPECT_LE(placement.heading * placement.position[0], 1e-6);
    }
  }
}

TEST_F(Three, LinesFollowEachOtherWithTheirPausesAndOverlaps) {
  scene.say("Anna", Speech("Did anybody see the storm last night?"));
  scene.say("Ben", Speech("I slept right through all of it."));
  scene.say("Cleo", Speech("It blew my fence over into the road."), {.pause = 2});
  const double cleoEnds = scene.busyUntil();
  scene.say("Anna", Speech("That is terrible news."), {.pause = -0.5});
  std::vector<std::pair<std::string, double>> turns = turnsUntil(scene.busyUntil() + 1);
  if (turns.front().first.empty()) turns.erase(turns.begin());
  ASSERT_THAT(turns, testing::ElementsAre(testing::Key("Anna"), testing::Key(""), testing::Key("Ben"),
                                          testing::Key(""), testing::Key("Cleo"), testing::Key("Anna"),
                                          testing::Key("")));
  EXPECT_THAT(turns[2].second - turns[1].second, DoubleNear(0.4, 0.2));
  EXPECT_THAT(turns[4].second - turns[3].second, DoubleNear(2, 0.03));
  EXPECT_THAT(turns[5].second, DoubleNear(cleoEnds - 0.5, 0.03));
  EXPECT_THAT(warnings.messages, IsEmpty());
}

TEST_F(Three, ALineThatCutsInStopsTheOneBefore) {
  scene.say("Anna", Speech(kLong));
  const double whole = scene.busyUntil();
  runTo(3);
  scene.say("Ben", Speech("Stop!"), {.cutsIn = true});
  runTo(4);
  EXPECT_GT(whole, 8);
  EXPECT_LT(scene.busyUntil(), 4.5);
  runTo(4.6);
  EXPECT_EQ(scene.speaking(), "");
  EXPECT_LT(missOf("Anna", "Ben"), 20);
  EXPECT_LT(missOf("Cleo", "Ben"), 20);
}

TEST_F(Three, ListenersFaceTheSpeakerAndTheSpeakerItsAddressee) {
  for (const auto& [speaker, addressee] : {std::pair("Anna", "Cleo"), {"Ben", "Anna"}, {"Cleo", "Ben"}}) {
    const double start = scene.say(speaker, Speech(kLong), {.to = addressee});
    const double end = scene.busyUntil();
    std::map<std::string, int> facing;
    int frames = 0;
    for (runTo(start); scene.time() < end; scene.advance(0.1), ++frames) {
      for (const Actor& actor : actors)
        facing[actor.name] += missOf(actor.name, actor.name == speaker ? addressee : speaker) < 20;
    }
    for (const auto& [name, count] : facing)
      EXPECT_GT(count, 0.7 * frames) << name << " while " << speaker << " speaks";
  }
}

TEST_F(Three, ANameThatIsCalledTakesTheSentence) {
  scene.say("Ben",
            Speech("Anna, the boxes are still standing in the hall. The van is waiting outside, Cleo."));
  runTo(2);
  EXPECT_LT(missOf("Ben", "Anna"), 20);
  runTo(scene.busyUntil() - 0.3);
  EXPECT_LT(missOf("Ben", "Cleo"), 20);
}

TEST(Addressing, AVerbIsNoName) {
  LiveScene live;
  for (const char* name : {"Will", "Ben", "Cleo"}) live.add(name);
  live.scene.say("Ben", Speech("Will you carry the table? Then we will see."), {.to = "Cleo"});
  EXPECT_THAT(live["Ben"].character.plan(), testing::Not(HasSubstr("line1:m")));
  live.runTo(10);
  live.scene.say("Ben", Speech("The table in the kitchen was made by Will last winter."), {.to = "Cleo"});
  EXPECT_EQ(live.gestureOf("Ben", "id", "line2:m8")["hand"], "RIGHT_HAND") << "Will stands on his right";
}

TEST(Addressing, YouPointsAtTheAddresseeWhateverTheirHeight) {
  for (const Position& place : {Position{1.2F, 0, 1}, {-1.3F, -0.7F, 0.6F}, {0.2F, 0.5F, 1.5F}}) {
    LiveScene live;
    live.add("Anna", LiveScene::mannequin(), {}, Placement{});
    live.add("Ben", LiveScene::mannequin(), {}, Placement{place, 3});
    live.add("Cleo", LiveScene::mannequin(), {}, Placement{{-place[0] - 0.5F, 0, 2}, 3});
    live.scene.address("Anna", "Ben");
    Character& anna = live["Anna"].character;
    anna.perform(Speech("And the winner of the prize is [YOU] you.").script(anna));
    const nlohmann::json you = live.gestureOf("Anna", "lexeme", "YOU");
    live.runTo(you["sync"]["stroke"]);
    const std::string side = you["hand"] == "LEFT_HAND" ? "left" : "right";
    const Vec3 knuckle = live.at("Anna", side + "IndexProximal");
    EXPECT_LT(
        degreesBetween(live.at("Anna", side + "IndexDistal") - knuckle, live.at("Ben", "neck") - knuckle), 8);
    const Vec3 elbow = live.at("Anna", side + "LowerArm");
    EXPECT_LT(
        degreesBetween(live.at("Anna", side + "UpperArm") - elbow, live.at("Anna", side + "Hand") - elbow),
        130);
  }
}

TEST_F(Three, ListenersFollowAPointingFinger) {
  const Vec3 bird(-1, 4, 3);
  scene.setTarget("bird", {bird.x, bird.y, bird.z});
  scene.say("Anna",
            Speech("Stand still for a moment and look [POINT target=bird] there, on the roof of the house."));
  runTo(gestureOf("Anna", "lexeme", "POINT")["sync"]["stroke"].get<double>() + 1);
  for (const char* name : {"Ben", "Cleo"})
    EXPECT_LT(degreesBetween(facing(name), bird - at(name)), 25) << name;
}

TEST_F(Three, NodsFallAtTheSpeakersPauses) {
  std::string text;
  for (int i = 0; i < 6; ++i) text += std::string(kLong) + " ";
  scene.say("Anna", Speech(text), {.to = "Ben"});
  const auto words = nlohmann::json::parse((*this)["Anna"].character.plan())["words"];
  std::vector<double> pauses;
  for (std::size_t i = 1; i < words.size(); ++i) {
    if (words[i]["start"].get<double>() > words[i - 1]["end"].get<double>() + 0.1)
      pauses.push_back(words[i - 1]["end"]);
  }
  const auto isAtPause = [&](double time) {
    return std::ranges::any_of(pauses, [&](double pause) { return std::abs(time - pause - 0.1) < 0.25; });
  };
  constexpr double kStep = 0.04;
  std::vector<float> dips;
  for (const double end = scene.busyUntil(); scene.time() < end; scene.advance(kStep))
    dips.push_back(-facing("Ben").y);
  double nods = 0;
  double hits = 0;
  double chances = 0;
  for (std::size_t i = 8; i + 8 < dips.size(); ++i) {
    const bool isPause = isAtPause(static_cast<double>(i) * kStep);
    chances += isPause;
    if (dips[i] < dips[i - 1] || dips[i] < dips[i + 1] || dips[i] < dips[i - 7] + 3 * impl::kDegree) continue;
    ++nods;
    hits += isPause;
  }
  EXPECT_THAT(nods * 60 / scene.time(), DoubleNear(16, 10));
  EXPECT_GT(hits / nods, 2 * chances / static_cast<double>(dips.size()));
}

TEST_F(Three, AListenerSmilesBackAtALaugh) {
  const auto smile = [&] {
    const Actor& ben = (*this)["Ben"];
    const std::vector<FaceChannel> channels = ben.rig.faceChannels();
    std::vector<JointPose> local(ben.rig.jointCount());
    std::vector<float> face(channels.size());
    ben.character.pose(local, {}, face);
    return face.at(std::ranges::find(channels, "mouthSmileLeft", &FaceChannel::name) - channels.begin());
  };
  scene.say("Anna", Speech("The dog took the letter and then it [LAUGH] sat on it."), {.to = "Ben"},
            {SpeechRules::none()});
  runTo(1);
  const float before = smile();
  runTo(gestureOf("Anna", "lexeme", "LAUGH")["sync"]["stroke"].get<double>() + 0.75);
  EXPECT_GT(smile(), before + 0.3);
}

TEST_F(Three, BlocksGoByCharacterIdAndReferToEachOther) {
  scene.perform(Script::parse(
      R"(<bml id="a" characterId="anna"><speech id="s" start="1"><text>Over to <sync id="w"/>you</text></speech></bml>)"));
  scene.advance(0.25);
  add("Dan");  // Its clock is a quarter of a second behind.
  scene.perform(
      Script::parse(R"(<bml id="b" characterId="Dan"><gesture id="g" lexeme="ME" stroke="a:s:w+1"/></bml>)"));
  const double mark = nlohmann::json::parse((*this)["Anna"].character.plan())["behaviors"][0]["marks"]["w"];
  EXPECT_NEAR(gestureOf("Dan", "id", "b:g")["sync"]["stroke"].get<double>(), mark + 1 - 0.25, 1e-5);
  EXPECT_THAT(warnings.messages, IsEmpty());
  EXPECT_THAT(errorOf([&] { scene.perform(Script::parse(R"(<bml characterId="Bne"/>)")); }),
              HasSubstr("did you mean Ben"));
  EXPECT_THAT(errorOf([&] { scene.perform(Script::parse("<bml/>")); }), HasSubstr("characterId"));
}

TEST_F(Three, AVoiceInChunksIsListenedTo) {
  Character source{Repertoire(mannequin())};
  source.perform(
      Speech("We walked along the river for an hour, and the water was very high.").script(source));
  const std::vector<SpokenAudio> sounds = source.sounds();
  if (sounds.empty()) GTEST_SKIP() << "this build has no voice";
  const std::span samples(*sounds[0].samples);
  VoiceStream microphone((*this)["Cleo"].character, sounds[0].rate);
  const std::size_t chunk = sounds[0].rate / 50;
  runTo(1);
  ASSERT_GT(missOf("Ben", "Cleo"), 40);
  for (std::size_t at = 0; at < 150 * chunk; at += chunk) {
    microphone.push(samples.subspan(at, chunk), 0);
    scene.advance(0.02);
  }
  EXPECT_EQ(scene.speaking(), "Cleo");
  EXPECT_LT(missOf("Ben", "Cleo"), 20);
}

TEST(Scenes, TheSizeOfTheStepsHasNoEffect) {
  const Screenplay screenplay = Screenplay::load(sourceRoot() / "examples/dinner.txt");
  std::array<LiveScene, 2> runs;
  for (LiveScene& live : runs) {
    for (const Role& role : screenplay.roles()) live.add(role.name);
    live.scene.play(screenplay);
  }
  for (int stop = 1; stop <= 8; ++stop) {
    runs[0].scene.advance(7);
    for (int step = 0; step < 70; ++step) runs[1].scene.advance(0.1);
    for (const Role& role : screenplay.roles()) {
      for (const char* bone : {"rightHand", "leftEye"})
        EXPECT_LT(glm::distance(runs[0].at(role.name, bone), runs[1].at(role.name, bone)), 1e-4)
            << role.name << stop;
    }
  }
}

TEST_F(Three, TheHostMayAdvanceTheCharactersAndASteadyFrameAllocatesNothing) {
  scene.say("Anna", Speech("Good morning."));
  const double start = scene.say("Cleo", Speech(kLong), {.pause = 2});
  const auto step = [&] {
    for (Actor& actor : actors) actor.character.advance(0.02);
    scene.update();
  };
  while (scene.time() < start + 2) step();
  EXPECT_EQ(scene.speaking(), "Cleo");
  EXPECT_LT(missOf("Ben", "Cleo"), 20);
  runTo(30);
  const std::size_t before = allocationCount();
  for (int frame = 0; frame < 50; ++frame) scene.advance(0.02);
  EXPECT_EQ(allocationCount(), before);
}

TEST_F(Three, SomebodyWhoLeavesIsFreeAndTheRestGoOn) {
  scene.say("Anna", Speech(kLong));
  scene.say("Ben", Speech("Never mind."), {.to = "Anna"});
  runTo(2);
  Scene other;
  EXPECT_THAT(errorOf([&] { other.add("Anna", (*this)["Anna"].character); }),
              HasSubstr("in a scene already"));
  scene.remove("Anna");
  other.add("Anna", (*this)["Anna"].character);
  runTo(20);
  EXPECT_THAT(scene.names(), testing::ElementsAre("Ben", "Cleo"));
  EXPECT_LT(missOf("Cleo", "Ben"), 45);
  EXPECT_THAT(errorOf([&] { scene.say("Ben", Speech("Hi"), {.to = "Dan"}); }),
              HasSubstr("no character \"Dan\""));
}

TEST_F(Three, ALongConversationDoesNotGrow) {
  const auto talk = [&](int lines) {
    for (int line = 0; line < lines; ++line) {
      scene.say(actors[line % 3].name, Speech("Yes, I think that you are right about it."),
                {.mood = line % 2 == 0 ? "happy" : "sad"});
      runTo(scene.busyUntil());
      for (Actor& actor : actors) actor.feedback = {};
    }
    return static_cast<double>(bytesInUse());
  };
  const double early = talk(90);
  EXPECT_LT(talk(180), early + 60'000);
}

}  // namespace
}  // namespace gestura::test
