#include <fmt/core.h>

#include "pupil.hpp"
#include "support/skin_depth.hpp"

namespace gestura::test {
namespace {
using namespace impl;

constexpr std::array kSpeakers{"default", "presenter", "shy",     "excited",     "bossy",
                               "elderly", "casual",    "guarded", "receptionist"};

struct Worst {
  float slide = 0;
  float depth = -1;
  float speed = 0;  ///< For the standard adult, as is the next.
  float acceleration = 0;
  float knee = 0;  ///< Its acceleration.
  float bend = 0;  ///< Of the wrist.
};

/// A paragraph, and then a pause in which a hand may go to the face.
void measure(const Talker& talker, double seconds, Worst& worst) {
  const Physique& physique = *talker.show.avatar().physique;
  const float size = std::max(physique.size(), 1.0F);
  const BoneFrames first = talker.at(0);
  std::array<BoneFrames, 2> before{first, talker.at(1 / 60.0)};
  for (int frame = 2; frame < 60 * seconds; ++frame) {
    const BoneFrames now = talker.at(frame / 60.0);
    if (frame % 3 == 0) worst.depth = std::max(worst.depth, handDepth(talker.show, frame / 60.0));
    for (const Side side : kSides) {
      for (const Bone bone : {onSide(side, kLeftFoot), onSide(side, kLeftToes)})
        worst.slide = std::max(worst.slide, glm::distance(now[bone].position, first[bone].position));
      const Bone hand = onSide(side, kLeftHand);
      const Vec3 step = now[hand].position - before[1][hand].position;
      worst.speed = std::max(worst.speed, 60 * glm::length(step) / size);
      worst.acceleration =
          std::max(worst.acceleration,
                   3600 * glm::distance(step, before[1][hand].position - before[0][hand].position) / size);
      const Bone knee = onSide(side, kLeftLowerLeg);
      worst.knee =
          std::max(worst.knee, 3600 * glm::length(now[knee].position - 2.0F * before[1][knee].position +
                                                  before[0][knee].position));
      const Vec3 forearm = glm::normalize(now[hand].position - now[onSide(side, kLeftLowerArm)].position);
      worst.bend = std::max(
          worst.bend, std::acos(std::min(1.0F, outward(side) * glm::dot(forearm, now[hand].rotation * kX))));
    }
    before = {before[1], now};
  }
}

/// GESTURA_PARAGRAPHS=250 makes it over an hour of speech.
void checkSpeech(const gestura::Rig& rig, int paragraphs) {
  const char* asked = std::getenv("GESTURA_PARAGRAPHS");  // NOLINT(concurrency-mt-unsafe)
  if (asked != nullptr) paragraphs = std::stoi(asked);
  const gestura::Repertoire repertoire(rig);
  Worst all;
  double spoken = 0;
  for (int seed = 0; seed < paragraphs; ++seed) {
    const char* speaker = kSpeakers[seed % 2 == 0 ? 0 : (seed / 2 + 1) % kSpeakers.size()];
    SCOPED_TRACE(fmt::format("seed {}, {}", seed, speaker));
    Talker talker({{"speaker", speaker}}, Settings().setSeed(seed), repertoire);
    const double length = talker.say(kParagraphs[seed % std::size(kParagraphs)]);
    spoken += length;
    Worst worst;
    measure(talker, length, worst);
    EXPECT_LT(worst.slide, 0.001F);
    EXPECT_LT(worst.depth, 0.012F);
    EXPECT_LT(worst.knee, 8);
    EXPECT_LT(worst.speed, 3);
    EXPECT_LT(worst.acceleration, 50);
    EXPECT_LT(worst.bend, 80 * kDegree);
    for (float Worst::* figure :
         {&Worst::slide, &Worst::depth, &Worst::speed, &Worst::acceleration, &Worst::bend})
      all.*figure = std::max(all.*figure, worst.*figure);
  }
  fmt::print("{:.0f} s: feet {:.2f} mm, hands {:.1f} mm deep, wrists {:.2f} m/s, {:.0f} m/s², {:.0f}°\n",
             spoken, 1000 * all.slide, 1000 * all.depth, all.speed, all.acceleration, all.bend / kDegree);
}

TEST(Talking, KeepsFeetPlantedAndHandsOutOfTheBodyAndWithinLimits) {
  checkSpeech(gestura::Rig::mannequin(), 16);
}

TEST(Talking, DoesSoOnRealRigs) {
  REQUIRE_CORPUS();
  for (const char* name : {"rocketbox_female05_apose_cm.glb", "quaternius_male_unreal.glb",
                           "crimsom_vrm0.vrm", "valid_aian_f1_meshopt.glb"}) {
    SCOPED_TRACE(name);
    checkSpeech(gestura::Rig::load(corpus() / "rigs" / name), 6);
  }
}

TEST(Talking, DoesSoInTheMotionOfARealPerson) {
  REQUIRE_CORPUS();
  const std::filesystem::path talk = corpus() / "people/talk";
  const Pupil pupil(
      {{talk / "f_gestic_presentation_right_01.vrma"}, {talk / "m_gestic_presentation_left_01.vrma"}});
  std::size_t seed = 0;
  for (const char* name : {"rocketbox_female05_apose_cm.glb", "quaternius_male_unreal.glb",
                           "crimsom_vrm0.vrm", "valid_aian_f1_meshopt.glb"}) {
    SCOPED_TRACE(name);
    Talker talker({{"speaker", "pupil"}}, Settings().setSeed(++seed),
                  pupil.on(gestura::Rig::load(corpus() / "rigs" / name)));
    Worst worst;
    measure(talker, talker.say(allParagraphs()), worst);
    EXPECT_LT(worst.depth, 0.012F);
    EXPECT_LT(worst.knee, 8);
    EXPECT_LT(worst.speed, 3);
    EXPECT_LT(worst.acceleration, 50);
    EXPECT_LT(worst.bend, 80 * kDegree);
    fmt::print("hands {:.1f} mm deep, wrists {:.2f} m/s, {:.0f} m/s², {:.0f}°\n", 1000 * worst.depth,
               worst.speed, worst.acceleration, worst.bend / kDegree);
  }
}

TEST(Waiting, KeepsTheHandsOutOfTheBodyAsTheyTouchIt) {
  for (const char* speaker : {"default", "shy", "casual"}) {
    Worst worst;
    measure(Talker({{"speaker", speaker}, {"speaker.selfTouch", "1"}}), 150, worst);
    EXPECT_LT(worst.slide, 0.001F) << speaker;
    EXPECT_LT(worst.depth, 0.012F) << speaker;
    EXPECT_LT(worst.acceleration, 25) << speaker;
    EXPECT_LT(worst.knee, 4) << speaker;
  }
}

}  // namespace
}  // namespace gestura::test
