
#include "pupil.hpp"
#include "speaker/talk.hpp"

namespace gestura::test {
namespace {
using namespace impl;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

const Pupil& presentersPupil() {
  static const Pupil kPupil({takeOf(allParagraphs(), {{"speaker", "presenter"}, {"speaker.meanings", "0"}})});
  return kPupil;
}

/// In metres: the mean place of a wrist from its shoulder, as a left one, and its whole path.
std::pair<Vec3, float> wristOver(Talker talker, Side side) {
  const double length = talker.say(kParagraphs[1]);
  Vec3 sum(0);
  float path = 0;
  const int count = static_cast<int>(15 * length);
  for (int i = 0; i < count; ++i) {
    const Vec3 wrist = talker.show.wrist(side, i / 15.0);
    sum += asSide(side, wrist);
    path += glm::distance(wrist, talker.show.wrist(side, (i + 1) / 15.0));
  }
  return {sum / static_cast<float>(count), path};
}

TEST(LearningASpeaker, RecoversEachBuiltInOneFromItsOwnTalk) {
  float learned = 0;
  float unlearned = 0;
  for (const Speaker& truth : builtinPack()->speakers) {
    SCOPED_TRACE(truth.name);
    const Pupil pupil({takeOf(allParagraphs(), {{"speaker", truth.name}, {"speaker.quirks", "0"}}, 77)});
    EXPECT_EQ(pupil.learned.nearest, truth.name);
    EXPECT_EQ(pupil.learned.posture, truth.posture);
    EXPECT_THAT(pupil.warnings.messages, IsEmpty());
    for (const auto& [name, value] : pupil.learned.dials) {
      const SpeakerDial& dial = *std::ranges::find(kSpeakerDials, name, &SpeakerDial::name);
      learned += std::abs(static_cast<float>(value) - truth.*dial.value) / (dial.most - dial.least);
      unlearned += std::abs(Speaker().*dial.value - truth.*dial.value) / (dial.most - dial.least);
    }
  }
  EXPECT_LT(learned, unlearned) << "the dials are nearer than the default's";
  RecordProperty("errorAgainstDefault", std::to_string(learned / unlearned));
}

TEST(LearningASpeaker, ReportsInWordsWithEffortAndShape) {
  const LearnedSpeaker& learned = presentersPupil().learned;
  EXPECT_THAT(learned.report, Contains(HasSubstr("wide apart")));
  EXPECT_THAT(learned.report, Contains(HasSubstr("Spreading")));
  EXPECT_GT(learned.shape.at("horizontal"), 0.4);
  EXPECT_THAT(learned.unseen, Contains("smile"));
  EXPECT_GT(learned.strokes, 30);
}

TEST(LearningASpeaker, FindsALeftHanderWhoseGesturesAreThenLeftHanded) {
  const Pupil pupil({takeOf(
      allParagraphs(), {{"speaker.twoHands", "0"}, {"speaker.meanings", "0"}, {"dominantHand", "left"}})});
  EXPECT_LT(pupil.learned.dials.at("handedness"), 0);
  const auto heightOf = [&](const char* dominant, Side side) {
    Choices choices{{"speaker.meanings", "0"}};
    if (dominant != nullptr) choices.emplace_back("dominantHand", dominant);
    return wristOver(pupil.talker(choices), side).first.y;
  };
  EXPECT_GT(heightOf(nullptr, kLeft), heightOf(nullptr, kRight) + 0.08F);
  EXPECT_GT(heightOf("right", kRight), heightOf("right", kLeft) + 0.08F);
  Talker talker = pupil.talker();
  talker.show.send(gestureTag("g", "WAVE", "stroke='1.5'"));
  EXPECT_GT(talker.at(1.5)[kLeftHand].position.y, talker.at(1.5)[kRightHand].position.y + 0.3F);
}

TEST(LearningASpeaker, KeepsItsOwnBearingUnderAnySeed) {
  const Speaker& speaker = Access::pack(presentersPupil().pack)->speakers.at(0);
  const Habits first(speaker, 0, 1);
  for (std::uint64_t seed = 1; seed < 5; ++seed) {
    const Habits other(speaker, seed, 1);
    EXPECT_EQ(other.bearing.lean, first.bearing.lean);
    EXPECT_EQ(other.hands.height, first.hands.height);
    EXPECT_EQ(other.arms[kLeft].carried, first.arms[kLeft].carried);
  }
}

TEST(LearningASpeaker, PutsStrokesOnAccentsAndDoesNotSoonRepeat) {
  const Speaker& speaker = Access::pack(presentersPupil().pack)->speakers.at(0);
  const Phrasebook& book = *speaker.phrases;
  Random random(5);
  Prosody prosody;
  for (float start = 0; start < 120; start += 2.5F) {
    prosody.push_back({start,
                       start + 2.2F,
                       {{start + random.between(0.3F, 0.8F), 0.3F}, {start + random.between(1.4F, 2), 0.9F}},
                       true,
                       true,
                       false,
                       true,
                       random.next()});
  }
  const Talk talk = planTalk(prosody, {.speaker = speaker, .isFree = {true, true}}, *standardPhysique());
  const auto positionAt = [&](float time) {
    const Recital::Piece& piece =
        *std::prev(std::ranges::upper_bound(talk.recital->pieces, time, {}, &Recital::Piece::start));
    // A join may begin in what was just played.
    const bool isJoining = piece.fade > 0.3F && time < piece.start + piece.fade;
    return piece.isRecorded && !isJoining ? piece.positionAt(time) : -100 * time;
  };
  const auto marked = std::ranges::count_if(prosody, [&](const Phrase& phrase) {
    const float position = positionAt(phrase.accents[1].time);
    return std::ranges::any_of(book.strokes,
                               [&](const auto& stroke) { return std::abs(stroke.time - position) < 0.01F; });
  });
  EXPECT_GT(marked, std::ssize(prosody) * 8 / 10);
  int repeated = 0;
  for (int tenth = 0; tenth < 1100; ++tenth) {
    const float time = static_cast<float>(tenth) / 10;
    for (int later = 10; later < 70; ++later)
      repeated +=
          std::abs(positionAt(time) - positionAt(time + static_cast<float>(later) / 10)) < 0.05F ? 1 : 0;
  }
  EXPECT_EQ(repeated, 0);
}

TEST(LearningASpeaker, IsStyledByShapeEffortAndRestraint) {
  const Pupil& pupil = presentersPupil();
  const Choices plain{{"speaker.meanings", "0"}};
  const auto styled = [&](const char* effort, const char* shape) {
    return wristOver(pupil.talker(plain, Settings().setStyle(effort, shape)), kRight);
  };
  const auto [place, path] = styled("", "");
  EXPECT_LT(styled("", "horizontal=-1").first.x, place.x - 0.03F);
  EXPECT_GT(styled("", "vertical=1").first.y, place.y + 0.03F);
  EXPECT_LT(styled("time=-1,flow=1", "").second, 0.8F * path);
  EXPECT_LT(wristOver(pupil.talker({{"restraint", "0.6"}}), kRight).second, 0.7F * path);
  EXPECT_LT(wristOver(pupil.talker({{"restraint", "1"}}), kRight).second, 0.05F * path);
  EXPECT_LT(wristOver(pupil.talker({{"busyHand", "right"}}), kRight).second, 0.25F * path);
}

TEST(LearningASpeaker, StillLandsAMeaningfulGestureOnItsWord) {
  Talker talker = presentersPupil().talker({{"speaker.meanings", "0"}});
  talker.say("Nobody had lived there for years, and so we all said [WAVE] goodbye to the old house.");
  const Outcome wave = talker.show.outcome("g11");
  ASSERT_EQ(wave.status, Status::Played);
  const BoneFrames at = talker.at(wave.sync[kStroke]);
  EXPECT_GT(at[kRightHand].position.y, at[kRightUpperArm].position.y - 0.1F);
}

TEST(LearningASpeaker, SaysWhenATakeIsTooShort) {
  const Pupil brief(
      {takeOf("A lock lifts a boat without any pump, and nothing presses on the gate any more.", {})});
  EXPECT_THAT(brief.warnings.messages, ElementsAre(HasSubstr("too short to tell")));
  EXPECT_THAT(errorOf([] { const Pupil none({takeOf("Oh.", {{"speaker", "none"}})}); }),
              HasSubstr("too short to learn"));
}

TEST(LearningASpeaker, LeavesTheLegsOfASeatedPersonAlone) {
  const Settings settings = Talker::chosen({}, {{"speaker", "excited"}});
  const Animation seated =
      Animation::render(Talker::mannequins(),
                        {{Script::parse("<postureShift gestura:name='seated'/>")},
                         {Speech(allParagraphs()).script(Talker::mannequins(), settings)}},
                        {{settings}, 30});
  const Pupil pupil({{.file = "seated.vrma", .clipBytes = seated.encode(".vrma")}});
  EXPECT_THAT(pupil.learned.unseen, testing::IsSupersetOf({"oneLeg", "stance", "footAhead", "leg"}));
  EXPECT_THAT(pupil.learned.report.back(), HasSubstr("standing legs"));
  EXPECT_GT(pupil.learned.dials.at("height"), 0.4);
  Talker talker = pupil.talker();
  talker.say(kParagraphs[0]);
  EXPECT_NEAR(talker.at(5)[kHips].position.y, Talker().at(5)[kHips].position.y, 0.02F);
}

TEST(LearningASpeaker, LearnsOnlyWhereTheVoiceIsHeard) {
  const Settings settings;
  const Script line = Speech(std::string(kParagraphs[2])).script(Talker::mannequins(), settings);
  const Animation talk = Animation::render(Talker::mannequins(), {{line, 10}}, {{settings}, 30});
  if (!talk.hasSound()) GTEST_SKIP() << "this build has no voice";
  SpeakerTake take{.file = "talk.vrma", .clipBytes = talk.encode(".vrma")};
  const double whole = Pupil({take}).learned.seconds;
  take.audioBytes = talk.encode(".wav");
  EXPECT_NEAR(Pupil({take}).learned.seconds, whole - 10, 2);
  take.audioStart = 500;
  EXPECT_THAT(Pupil({take}).warnings.messages, Contains(HasSubstr("nobody is heard")));
}

TEST(LearningASpeaker, ReplacesItsOwnEntryAndNothingElse) {
  const Scratch scratch;
  scratch.write("pack.json", "{\"version\": 1, // mine\n \"speakers\": [{\"name\": \"written\"}]}");
  const SpeakerTake take = takeOf(std::string(kParagraphs[0]), {});
  EXPECT_FALSE(learnSpeaker({take}, scratch.path(), {"Me", "Myself"}).replaced);
  const std::string before = scratch.read("pack.json");
  EXPECT_THAT(errorOf([&] { learnSpeaker({take}, scratch.path(), {"Written"}); }),
              HasSubstr("was not learned"));
  EXPECT_THAT(errorOf([&] { learnSpeaker({take}, scratch.path(), {"none"}); }), HasSubstr("another name"));
  EXPECT_THAT(errorOf([&] { learnSpeaker({take, {"absent.bvh"}}, scratch.path(), {"Me"}); }),
              HasSubstr("absent.bvh"));
  EXPECT_EQ(scratch.read("pack.json"), before);

  // What a run leaves that is killed before it replaces pack.json.
  scratch.write("learned/me-0123456789.phrases", "Gestura");
  EXPECT_TRUE(Access::pack(gestura::Pack::load(scratch.path()))->speakers.at(1).phrases);
  EXPECT_TRUE(learnSpeaker({take}, scratch.path(), {.name = "me", .mirror = true}).replaced);
  EXPECT_THAT(scratch.read("pack.json"), testing::AllOf(HasSubstr("// mine"), HasSubstr("Myself")));
  EXPECT_THAT(learnedSpeakers(scratch.path()), ElementsAre("me"));
  EXPECT_EQ(filesIn(scratch.path("learned"), {".phrases"}).size(), 2);
  deleteSpeaker("ME", scratch.path());
  EXPECT_EQ(filesIn(scratch.path("learned"), {".phrases"}).size(), 1);
  EXPECT_THAT(errorOf([&] { deleteSpeaker("written", scratch.path()); }), HasSubstr("no learned speaker"));
}

TEST(LearningAGesture, PointsToTheSpeakerForATalkingLoop) {
  REQUIRE_CORPUS();
  const Scratch scratch;
  const std::filesystem::path loop = corpus() / "people/talk/f_umbrella_talk_01.vrma";
  EXPECT_THAT(errorOf([&] { learn(loop, scratch.path(), {"TALK"}); }), HasSubstr("--speaker"));
  EXPECT_EQ(learn(loop, scratch.path(), {.lexeme = "TALK", .whole = true}).size(), 1);
}

/// The logarithms of the median speeds of pelvis, chest, head and both wrists.
std::array<float, 5> pacesOf(const std::function<BoneFrames(double)>& at, double seconds) {
  std::array<std::vector<float>, 5> steps;
  BoneFrames before = at(0);
  for (int frame = 1; frame < 15 * seconds; ++frame) {
    const BoneFrames now = at(frame / 15.0);
    std::size_t next = 0;
    for (const Bone bone : {kHips, kUpperChest, kHead})
      steps[next++].push_back(angleBetween(before[bone].rotation, now[bone].rotation));
    for (const Bone hand : {kLeftHand, kRightHand})
      steps[next++].push_back(glm::distance(before[kUpperChest].toLocal(before[hand].position),
                                            now[kUpperChest].toLocal(now[hand].position)));
    before = now;
  }
  std::array<float, 5> paces{};
  std::ranges::transform(steps, paces.begin(), [](std::vector<float> own) {
    std::ranges::sort(own);
    return std::log(own[own.size() / 2]);
  });
  return paces;
}

TEST(LearningASpeaker, ComesTwiceAsNearToARealPersonsPaceAsTheDefault) {
  REQUIRE_CORPUS();
  for (const char* name : {"f_gestic_presentation_right_01.vrma", "f_umbrella_talk_01.vrma"}) {
    const std::filesystem::path file = corpus() / "people/talk" / name;
    const AvatarPtr person = loadAvatar(file);
    const BodyMotion motion =
        retarget(readMotion(*person, person->model.clips.at(0), 15), *standardPhysique());
    const auto real = pacesOf(
        [&](double time) {
          return boneFrames(standardPhysique()->body, motion.poses[std::lround(15 * time)]);
        },
        motion.duration());
    const auto distanceOf = [&](Talker talker) {
      const double length = talker.say(allParagraphs());
      const auto paces = pacesOf([&](double time) { return talker.at(time); }, length);
      float sum = 0;
      for (std::size_t i = 0; i < paces.size(); ++i) sum += std::abs(paces[i] - real[i]);
      return sum;
    };
    EXPECT_LT(distanceOf(Pupil({{file}}).talker()), distanceOf(Talker()) / 2) << name;
  }
}

}  // namespace
}  // namespace gestura::test
