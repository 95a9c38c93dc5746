#include "gestura/gestura.hpp"
#include "support/files.hpp"
#include "voice/embedded_voice.hpp"

namespace gestura {
namespace {

using namespace testing;

const std::string kText =
    "Hello, and welcome to this enormous garden. You will love the roses, the tulips and the old oaks. "
    "Nobody knows who planted them, or why they stand in a ring. Shall we go and look at them now? "
    "It is only a short walk from here, and the path is dry.";

class DeferredSounds : public Test {
 protected:
  void SetUp() override {
    if (!impl::embeddedVoice()) GTEST_SKIP() << "built without flite";
  }

  const Repertoire repertoire{Rig::mannequin()};
  Character character{repertoire};
};

TEST_F(DeferredSounds, ThePlanIsThatOfTheWholeVoice) {
  Character voiced(repertoire);
  voiced.perform(Speech(kText).script(voiced));
  test::Warnings warnings;
  character.perform(Speech(kText).script(character, {.onWarning = warnings.handler(), .deferSound = true}));
  EXPECT_EQ(character.plan(), voiced.plan());
  EXPECT_THAT(warnings.messages, IsEmpty());
  EXPECT_THAT(character.sounds(), IsEmpty());

  const SpokenAudio whole = voiced.sounds().at(0);
  const std::vector<DeferredSound> parts = character.deferredSounds(100);
  ASSERT_EQ(parts.size(), 2);
  EXPECT_THAT(parts[0].sound, FieldsAre(whole.id, whole.start, parts[1].sound.start, 0, nullptr));
  EXPECT_THAT(parts[1].sound, FieldsAre(whole.id + "#2", _, DoubleNear(whole.end, 1e-6), 0, nullptr));
}

TEST_F(DeferredSounds, AreListedWhenNearOrVoicedUntilTheyAreInterrupted) {
  const std::string speech = "<speech id='s' start='1'><text>" + kText + "</text></speech>";
  character.perform(Script::parse("<bml id='b'>" + speech + "</bml>").timed());
  EXPECT_THAT(character.deferredSounds(0.5), IsEmpty());
  EXPECT_THAT(character.deferredSounds(2), SizeIs(1));

  character.deferredSounds(100).at(1).voice();
  const SpokenAudio second = character.deferredSounds(0).at(0).sound;
  EXPECT_EQ(second.id, "b:s#2");
  EXPECT_NEAR(static_cast<double>(second.samples->size()) / second.rate, second.end - second.start, 1e-4);

  character.advance(3);
  character.interrupt();
  EXPECT_THAT(character.deferredSounds(100), IsEmpty());
}

}  // namespace
}  // namespace gestura
