#include <fmt/core.h>

#include <map>

#include "formats/json.hpp"
#include "gestura/gestura.hpp"
#include "support/files.hpp"

namespace gestura {
namespace {

using namespace testing;

class Meaning : public Test {
 protected:
  /// By id: "g3" is the gesture on the fourth word, and "h3" the head's movement.
  using Chosen = std::map<std::string, std::string>;

  static Chosen playedIn(const std::string& plan) {
    Chosen played;
    const impl::Json document = impl::Json::parse(plan);
    for (const char* kind : {"gestures", "behaviors"}) {
      for (const impl::Json& entry : document[kind]) {
        const std::string id = entry["id"];
        if (entry["status"] == "played" && entry.contains("lexeme"))
          played[id.substr(id.rfind(':') + 1)] = entry["lexeme"];
      }
    }
    return played;
  }

  static std::vector<std::string> lexemesIn(const Chosen& chosen) {
    std::vector<std::string> lexemes;
    for (const auto& [id, lexeme] : chosen) lexemes.push_back(lexeme);
    return lexemes;
  }

  Animation animationOf(const Script& script) const { return Animation::render(repertoire, {{script}}); }

  Chosen said(const std::string& text, const Settings& settings = {}) {
    return playedIn(
        animationOf(Speech(text).script(repertoire, settings, {.onWarning = warnings.handler()})).plan());
  }

  struct Seen {
    std::map<std::string, WorldMatrix> joints;
    std::map<std::string, float> face;

    /// The sine of the eye's angle above the head's.
    float lookUp() const {
      float sine = 0;
      for (int axis = 0; axis < 3; ++axis)
        sine += joints.at("leftEye")[8 + axis] * joints.at("head")[4 + axis];
      return sine;
    }

    float across(const std::string& joint) const { return joints.at(joint)[12]; }
  };

  /// At the stroke, which is at 2 s.
  Seen struck(const std::string& attributes) const {
    const Animation animation =
        animationOf(Script::parse(fmt::format("<bml><gesture {} stroke='2'/></bml>", attributes)));
    const std::vector<std::string> names = animation.jointNames();
    const std::vector<FaceChannel> channels = Rig::mannequin().faceChannels();
    std::vector<JointPose> local(names.size());
    std::vector<WorldMatrix> world(names.size());
    std::vector<float> face(channels.size());
    animation.pose(static_cast<std::size_t>(2 * animation.fps()), local, world, face);
    Seen seen;
    for (std::size_t i = 0; i < names.size(); ++i) seen.joints[names[i]] = world[i];
    for (std::size_t i = 0; i < face.size(); ++i) seen.face[channels[i].name] = face[i];
    return seen;
  }

  Repertoire repertoire{Rig::mannequin()};
  test::Warnings warnings;
};

TEST_F(Meaning, SizeGrowsWithItsAmount) {
  float before = 0;
  for (const double amount : {0.0, 0.25, 0.5, 0.75, 1.0}) {
    const Seen seen = struck(fmt::format("lexeme='BIG' amount='{}'", amount));
    const float width = seen.across("leftHand") - seen.across("rightHand");
    EXPECT_GT(width, before + 0.03F) << amount;
    before = width;
  }
}

TEST_F(Meaning, AGestureIsMadeInItsPlace) {
  const auto middle = [&](const char* place) {
    const Seen seen = struck(fmt::format("lexeme='ROUND' place='{}'", place));
    return (seen.across("leftHand") + seen.across("rightHand")) / 2;
  };
  EXPECT_GT(middle("left"), middle("center") + 0.08F);
  EXPECT_LT(middle("-1"), middle("center") - 0.08F);
  EXPECT_GT(struck("lexeme='REFER' place='left'").joints.at("leftHand")[13],
            struck("lexeme='REFER' place='right'").joints.at("leftHand")[13] + 0.1F);
}

TEST_F(Meaning, AReactionTakesTheFaceAndTheEyes) {
  const Seen plain = struck("lexeme='OFFER'");
  EXPECT_GT(struck("lexeme='LAUGH'").face.at("mouthSmileLeft"), plain.face.at("mouthSmileLeft") + 0.4F);
  EXPECT_GT(struck("lexeme='EYE_ROLL'").lookUp(), plain.lookUp() + 0.2F);
}

TEST_F(Meaning, ShortRepliesGetTheirHandAndHeadLiveAndStreamed) {
  for (const auto& [text, wanted] :
       std::map<std::string, std::vector<std::string>>{{"Hi!", {"WAVE"}},
                                                       {"Sure.", {"YES", "NOD"}},
                                                       {"No, sorry.", {"NEGATE", "SHAKE"}},
                                                       {"Yes, that's right.", {"YES", "NOD"}},
                                                       {"I don't know.", {"SHRUG"}}}) {
    Character live(repertoire);
    live.perform(Speech(text).script(live));
    EXPECT_THAT(lexemesIn(playedIn(live.plan())), IsSupersetOf(wanted)) << text;

    Character streamed(repertoire);
    SpeechStream stream(streamed);
    stream.push(text);
    const std::vector<Sentence> sentences = stream.finish();
    streamed.advance(0.2);
    stream.audioStarted(sentences.at(0).id);
    EXPECT_THAT(lexemesIn(playedIn(streamed.plan())), IsSupersetOf(wanted)) << text;
  }
}

TEST_F(Meaning, ATagChangesNothingFarFromIt) {
  const std::string before =
      "We found an enormous crate in the cellar, and nobody knew where it came from. My sister opened it on "
      "a ";
  const std::string after =
      "rainy Monday. Inside were letters, maps and coins, all wrapped in paper that crumbled at a touch. "
      "Would you have believed any of it? I certainly never did.";
  const Chosen plain = said(before + after);
  Chosen tagged = said(before + "[CHOP] " + after);
  EXPECT_EQ(tagged["g21"], "CHOP");
  const auto far = [](Chosen chosen) {
    std::erase_if(chosen,
                  [](const auto& entry) { return std::abs(std::stoi(entry.first.substr(1)) - 21) <= 6; });
    return chosen;
  };
  EXPECT_THAT(far(plain), SizeIs(Ge(5)));
  EXPECT_EQ(far(tagged), far(plain));
}

TEST_F(Meaning, ATagForbidsAGesture) {
  EXPECT_THAT(said("The hall is enormous."), Contains(Pair("g3", "BIG")));
  EXPECT_THAT(said("The hall is [NONE] enormous."), Not(Contains(Key("g3"))));
  EXPECT_THAT(warnings.messages, IsEmpty());
}

TEST_F(Meaning, ATagPlaysAnAnimationOfAPack) {
  const test::Scratch scratch;
  animationOf(Script::parse("<bml><gesture lexeme='CHEER'/></bml>")).save(scratch.path("dance.bvh"));
  repertoire = Repertoire(
      Rig::mannequin(),
      {Pack::load(scratch.write("pack.json", R"({"version": 1, "animations": [{"clip": "dance.bvh"}]})"))});
  const impl::Json plan =
      impl::Json::parse(animationOf(Speech("Watch me [dance] go.").script(repertoire)).plan());
  const auto clip = std::ranges::find_if(
      plan["gestures"], [](const impl::Json& entry) { return entry["animation"] == "dance"; });
  ASSERT_NE(clip, plan["gestures"].end());
  EXPECT_NEAR((*clip)["sync"]["start"].get<double>(), plan["words"][2]["start"].get<double>(), 0.002);
}

TEST_F(Meaning, EmphasisTakesTheStroke) {
  EXPECT_THAT(said("She sent the letter to THEM on Friday."), Contains(Key("g5")));
  EXPECT_THAT(said("She *sent* the letter to them on Friday."), Contains(Key("g1")));
}

TEST_F(Meaning, NumberedItemsAreCountedOnTheFingers) {
  EXPECT_THAT(lexemesIn(said("1. Sleep for longer\n2. Walk to work\n3. Call your mother")),
              IsSupersetOf({"FIRST", "SECOND", "THIRD"}));
}

TEST_F(Meaning, TheLanguageIsRecognisedOrSet) {
  EXPECT_THAT(lexemesIn(said("No, claro que no quiero ir.")),
              AllOf(Contains("NEGATE"), Not(Contains("NOD"))));
  Settings german;
  german.set("language", "de-AT");
  EXPECT_THAT(said("Winzig.", german), Contains(Pair("g0", "SMALL")));
  EXPECT_THAT(test::errorOf([&] { german.set("language", "elvish"); }), HasSubstr("auto, en, es"));
}

TEST_F(Meaning, TheBriefPromptNamesTheInoffensiveTagsInFewWords) {
  const std::string brief = repertoire.tagPrompt(true);
  EXPECT_LT(std::ranges::count(brief, ' ') + std::ranges::count(brief, '\n'), 330);
  EXPECT_THAT(brief, AllOf(HasSubstr("[POUR]"), Not(HasSubstr("[HORNS]"))));
  EXPECT_THAT(repertoire.tagPrompt(), ContainsRegex("\\[HORNS\\][^\n]*Rude"));
}

}  // namespace
}  // namespace gestura
