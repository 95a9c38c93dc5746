#include "gestura/voice.hpp"

#include "api/positions.hpp"
#include "formats/json.hpp"
#include "formats/sound/wav_writer.hpp"
#include "gestura/gestura.hpp"
#include "support/voices.hpp"

namespace gestura {
namespace {

using namespace testing;
using namespace test;
using impl::Json;

constexpr double kStep = 0.01;

const Repertoire& mannequin() {
  static const Repertoire kRepertoire(Rig::mannequin());
  return kRepertoire;
}

/// A character whose mouth, wrists and head are noted every 10 ms.
struct Watched {
  Character character;
  std::vector<double> opening;
  std::array<std::vector<std::array<double, 3>>, 2> wrists;

  explicit Watched(const Settings& settings = {}) : character(mannequin(), {settings}) {}

  void run(double seconds) {
    static const Rig kRig = Rig::mannequin();
    static const std::vector<FaceChannel> kChannels = kRig.faceChannels();
    std::vector<JointPose> local(kRig.jointCount());
    std::vector<WorldMatrix> world(local.size());
    std::vector<float> face(kChannels.size());
    for (int i = 0; i < std::lround(seconds / kStep); ++i) {
      character.pose(local, world, face);
      double& sum = opening.emplace_back();
      for (std::size_t k = 0; k < face.size(); ++k) {
        const std::string& name = kChannels[k].name;
        if (name.starts_with("viseme_") && name != "viseme_PP" && name != "viseme_sil") sum += face[k];
      }
      for (int side = 0; side < 2; ++side) {
        const auto& matrix = world[kRig.findBone(side == 0 ? "leftHand" : "rightHand")];
        wrists[side].push_back({matrix[12], matrix[13], matrix[14]});
      }
      character.advance(kStep);
    }
  }

  double speedAt(std::size_t i) const {
    return std::max(distance(wrists[0][i], wrists[0][i + 1]), distance(wrists[1][i], wrists[1][i + 1])) /
           kStep;
  }

  double mostAcceleration() const {
    double most = 0;
    for (const auto& path : wrists) {
      for (std::size_t i = 1; i + 1 < path.size(); ++i) {
        std::array<double, 3> middle{};
        for (int k = 0; k < 3; ++k) middle[k] = (path[i - 1][k] + path[i + 1][k]) / 2;
        most = std::max(most, 2 * distance(middle, path[i]) / (kStep * kStep));
      }
    }
    return most;
  }

  double highestWrist() const {
    const auto height = [](const auto& point) { return point[1]; };
    return std::max(std::ranges::max(wrists[0], {}, height)[1], std::ranges::max(wrists[1], {}, height)[1]);
  }
};

std::span<const std::int16_t> part(const impl::Audio& audio, double from, double to) {
  const auto at = [&](double time) {
    return std::min(static_cast<std::size_t>(std::lround(std::max(time, 0.0) * audio.rate)),
                    audio.samples.size());
  };
  return std::span(audio.samples).first(at(to)).subspan(at(from));
}

/// Gives each 20 ms once it has sounded, and each word `lead` seconds before it does. Returns the words
/// heard.
std::vector<TimedText> call(Watched& anna, VoiceStream& voice, const HumanVoice& human,
                            std::optional<double> lead) {
  std::vector<TimedText> heard;
  std::size_t sent = 0;
  for (int i = 0; i * 0.02 < human.audio.duration() + 1.5; ++i) {
    const double time = 0.02 * i;
    for (; lead && sent < human.words.size() && human.words[sent].start - *lead <= time; ++sent)
      voice.transcript(human.words[sent].name + " ");
    anna.run(0.02);
    std::vector<std::int16_t> chunk(part(human.audio, time, time + 0.02).begin(),
                                    part(human.audio, time, time + 0.02).end());
    chunk.resize(static_cast<std::size_t>(human.audio.rate / 50));
    voice.push(chunk, 0);
    std::ranges::move(voice.takeWords(), std::back_inserter(heard));
  }
  voice.finish();
  anna.run(2);
  return heard;
}

/// Of `late` behind `early`, in seconds.
double lagOf(const std::vector<double>& late, const std::vector<double>& early) {
  std::vector<double> errors;
  for (std::size_t lag = 0; lag < 15; ++lag) {
    double& error = errors.emplace_back();
    for (std::size_t i = 0; i + 15 < std::min(late.size(), early.size()); ++i)
      error += std::pow(late[i + lag] - early[i], 2);
  }
  return kStep * static_cast<double>(std::ranges::min_element(errors) - errors.begin());
}

Speech speechOf(const impl::Audio& audio, const std::string& text = "") {
  return Speech(text).setAudio(impl::wavBytes(audio));
}

using Voices = WithHumanVoices;

TEST_F(Voices, MoveTheLipsLiveWhetherTheTranscriptLeadsOrLags) {
  for (const std::optional<double> lead : {std::optional<double>(), {2}, {-1}}) {
    Tally moving;
    Tally words;
    for (const HumanVoice& human : {english[0], english[8], english[16]}) {
      Watched anna;
      VoiceStream voice(anna.character, human.audio.rate);
      const std::vector<TimedText> heard = call(anna, voice, human, lead);
      for (const Timed& word : human.words) {
        for (auto i = static_cast<std::size_t>(word.start / kStep); kStep * static_cast<double>(i) < word.end;
             ++i) {
          const auto [least, most] = std::ranges::minmax(std::span(anna.opening).subspan(i, 20));
          moving.add(most - least > 0.03);
        }
      }
      for (std::size_t i = 0; lead && i < human.words.size(); ++i)
        words.add(i < heard.size() && std::abs(heard[i].start - human.words[i].start) < 0.15);
      Watched reference;
      reference.character.perform(
          speechOf(human.audio, human.text).script(reference.character, {SpeechRules::none()}));
      reference.run(human.audio.duration());
      EXPECT_LE(lagOf(anna.opening, reference.opening), 0.05);
      EXPECT_LT(anna.opening.back(), 0.01);
      EXPECT_LT(anna.mostAcceleration(), 60);
    }
    EXPECT_GE(moving.share("Speech with moving lips"), 0.95);
    EXPECT_TRUE(!lead || words.share("Words within 150 ms") > 0.7);
  }
}

TEST_F(Voices, UseWhatComesEarlyAndRestInAStall) {
  const HumanVoice& human = english[0];
  Watched file;
  file.character.perform(speechOf(human.audio).script(file.character));
  file.run(4);
  Watched anna;
  VoiceStream voice(anna.character, human.audio.rate);
  for (int i = 0; i < 40; ++i) voice.push(part(human.audio, 0.07 * i, 0.07 * (i + 1)));
  anna.run(4);
  EXPECT_EQ(lagOf(anna.opening, file.opening), 0);
  EXPECT_LT(anna.opening[350], 0.01);
  voice.push(part(human.audio, 2.8, 99));
  voice.finish();
  anna.run(2.2);
  EXPECT_GT(std::ranges::max(std::span(anna.opening).subspan(400, 50)), 0.5);
  EXPECT_NEAR(voice.interrupt().audioSeconds, 5, 1e-3);
  anna.run(2);
  EXPECT_LT(std::ranges::max(std::span(anna.opening).subspan(640)), 0.01);
  EXPECT_LT(anna.mostAcceleration(), 60);
}

TEST_F(Voices, PlayATagOnItsWordAndSayHowFarTheyGot) {
  const HumanVoice& human = english[16];
  const std::string text =
      "Yes, the character which your royal highness [BIG] assumed is in perfect harmony with your own.";
  for (const bool isAhead : {true, false}) {
    Watched anna;
    VoiceStream voice(anna.character, human.audio.rate);
    for (const char letter : text) voice.transcript({&letter, 1});
    if (isAhead) voice.push(human.audio.samples);
    const Timed& word = human.words[7];
    const double until = human.words[10].start + 0.25;
    for (int i = 0; 0.02 * i < until; ++i) {
      if (!isAhead) voice.push(part(human.audio, 0.02 * i, 0.02 * (i + 1)), 0);
      anna.run(0.02);
      if (i != std::lround(word.start / 0.02)) continue;
      const Json plan = Json::parse(anna.character.plan());
      const auto big =
          std::ranges::find_if(plan["gestures"], [](const Json& one) { return one["lexeme"] == "BIG"; });
      ASSERT_NE(big, plan["gestures"].end()) << isAhead;
      EXPECT_THAT((*big)["sync"]["stroke"].get<double>(), AllOf(Gt(word.start - 0.3), Lt(word.end)))
          << isAhead;
    }
    EXPECT_EQ(voice.interrupt().heardText,
              "Yes, the character which your royal highness assumed is in perfect");
  }
}

/// When the lines that have been performed start.
std::vector<double> speechStarts(const Character& character) {
  std::vector<double> starts;
  const Json plan = Json::parse(character.plan());
  for (const Json& behavior : plan["behaviors"]) {
    if (behavior["element"] == "speech") starts.push_back(behavior["sync"]["start"]);
  }
  return starts;
}

const Script& otherLine() {
  static const Script kLine = Script::parse("<bml><speech><text>And another thing.</text></speech></bml>");
  return kLine;
}

TEST_F(Voices, MakeALineWaitUntilTheyFallSilent) {
  const HumanVoice& human = english[0];
  Character anna(mannequin());
  VoiceStream voice(anna, human.audio.rate);
  const double end = human.words.back().end;
  for (int i = 0; 0.02 * i < end + 1.6; ++i) {
    anna.advance(0.02);
    const std::span own = part(human.audio, 0.02 * i, 0.02 * (i + 1));
    std::vector<std::int16_t> chunk(own.begin(), own.end());
    chunk.resize(static_cast<std::size_t>(human.audio.rate / 50));
    voice.push(chunk, 0);
    if (i == 50) anna.perform(otherLine());
  }
  EXPECT_THAT(speechStarts(anna), ElementsAre(AllOf(Gt(end), Lt(end + 1.6))));
}

TEST_F(Voices, LetALineSpeakOnceTheyAreFinishedOrInterrupted) {
  const impl::Audio& audio = english[0].audio;
  Character anna(mannequin());
  VoiceStream voice(anna, audio.rate);
  voice.push(part(audio, 0, 2));
  anna.perform(otherLine());
  voice.push(part(audio, 2, 99));
  voice.finish();
  EXPECT_THAT(speechStarts(anna), ElementsAre(DoubleNear(audio.duration() + 0.3, 1e-3)));
  anna.advance(1);
  voice.interrupt();
  EXPECT_THAT(speechStarts(anna), ElementsAre(DoubleNear(1, 1e-3)));
}

TEST_F(Voices, MakeALineWaitOnceTheirTextHasCome) {
  Character anna(mannequin());
  VoiceStream voice(anna, english[1].audio.rate);
  voice.transcript(english[1].text);
  anna.perform(otherLine());
  anna.advance(0.5);
  voice.push(english[1].audio.samples);
  voice.finish();
  EXPECT_THAT(speechStarts(anna), ElementsAre(DoubleNear(0.8 + english[1].audio.duration(), 1e-3)));
}

TEST_F(Voices, OfAPartnerMakeNoLineWait) {
  Character anna(mannequin());
  VoiceStream partner(anna, english[0].audio.rate, VoiceOf::Partner);
  partner.push(english[0].audio.samples);
  anna.perform(otherLine());
  EXPECT_THAT(speechStarts(anna), ElementsAre(0));
}

TEST_F(Voices, TakeTheirWordsTimesFromTimings) {
  constexpr double kShift = 0.173;  // So that the sound cannot have given them.
  const HumanVoice& human = english[16];
  for (const bool hasText : {false, true}) {
    for (const bool isByLetter : {false, true}) {
      Watched anna;
      VoiceStream voice(anna.character, human.audio.rate);
      if (hasText) voice.transcript(human.text);
      for (const Timed& word : human.words) {
        const double start = word.start + kShift;
        const double end = word.end + kShift;
        if (!isByLetter)
          voice.addTimings(Json{{"words", {{{"word", word.name}, {"start", start}, {"end", end}}}}}.dump());
        const std::string letters = isByLetter ? word.name + ' ' : "";
        for (std::size_t i = 0; i < letters.size(); ++i) {
          const auto at = [&](std::size_t k) {
            return std::lerp(start, end, static_cast<double>(k) / static_cast<double>(letters.size()));
          };
          voice.addTimings(Json{
              {"characters", {letters.substr(i, 1)}},
              {"character_start_times_seconds", {at(i)}},
              {"character_end_times_seconds",
               {at(i + 1)}}}.dump());
        }
        voice.push(part(human.audio, &word == human.words.data() ? 0 : (&word)[-1].end, word.end));
      }
      voice.finish();
      anna.run(human.audio.duration() + 1);
      const std::vector<TimedText> words = voice.takeWords();
      ASSERT_EQ(words.size(), human.words.size()) << hasText << isByLetter;
      for (std::size_t i = 0; i < words.size(); ++i) {
        EXPECT_EQ(words[i].text, human.words[i].name);
        EXPECT_NEAR(words[i].start, human.words[i].start + kShift, 1e-3) << hasText << isByLetter << i;
      }
    }
  }
}

TEST_F(Voices, StrikeOnAWordWhoseTimeComesBeforeItsSound) {
  const HumanVoice& human = english[16];
  Character anna(mannequin());
  VoiceStream voice(anna, human.audio.rate);
  voice.transcript("Yes, the character which [BIG] assumed.");
  voice.addTimings(R"([{"word": "Yes", "start": 0.1, "end": 0.5}, {"word": "the", "start": 0.8, "end": 0.9},
                       {"word": "character", "start": 0.9, "end": 1.4}, {"word": "which", "start": 1.4, "end": 1.7},
                       {"word": "assumed", "start": 2.7, "end": 3.2}])");
  for (int i = 0; i < 130; ++i) {
    voice.push(part(human.audio, 0.02 * i, 0.02 * (i + 1)), 0);
    anna.advance(0.02);
  }
  const Json plan = Json::parse(anna.plan());
  ASSERT_EQ(plan["gestures"].back()["lexeme"], "BIG");
  EXPECT_NEAR(plan["gestures"].back()["sync"]["stroke"].get<double>(), 2.8, 0.02);
}

TEST_F(Voices, KeepTalkingThroughMinutesAndTurns) {
  Watched anna;
  VoiceStream voice(anna.character, english[0].audio.rate);
  double length = 0;
  std::size_t count = 0;
  for (std::size_t i = 0; i < 16; ++i) {
    voice.transcript(english[i].text + ". ");
    voice.push(english[i].audio.samples);
    if (i == 11 || i == 15) voice.finish();
    length += english[i].audio.duration();
    count += english[i].words.size();
  }
  anna.run(length + 3);
  EXPECT_THAT(voice.takeWords(), SizeIs(count));
  for (std::size_t i = 0; i + 700 < anna.opening.size(); i += 300)
    EXPECT_GT(std::ranges::max(std::span(anna.opening).subspan(i, 300)), 0.5) << i;
  EXPECT_LT(anna.opening.back(), 0.01);
  EXPECT_GT(anna.highestWrist(), anna.wrists[0][0][1] + 0.2);
  EXPECT_LT(anna.mostAcceleration(), 60);
}

TEST_F(Voices, OfAPartnerGetNodsInTheirPauses) {
  const HumanVoice human = russianVoices(corpus() / "speech")[0];
  std::vector<double> nods;
  Character anna(mannequin(), {.onFeedback = [&](const std::string& xml) {
                   if (xml.find(":b:stroke\"") != std::string::npos) nods.push_back(anna.time());
                 }});
  VoiceStream partner(anna, human.audio.rate, VoiceOf::Partner);
  for (int i = 0; 0.02 * i < human.audio.duration(); ++i) {
    anna.advance(0.02);
    partner.push(part(human.audio, 0.02 * i, 0.02 * (i + 1)), 0);
  }
  EXPECT_THAT(nods, SizeIs(AllOf(Ge(2), Le(8))));
  for (const double nod : nods) {
    const auto isBefore = [&](const Timed& pause) {
      return nod > pause.start + 0.2 && nod < pause.start + 0.9;
    };
    EXPECT_TRUE(std::ranges::any_of(pausesOf(human), isBefore) || nod > human.phones.back().end) << nod;
  }
  EXPECT_THAT(errorOf([&] { partner.transcript("Hello"); }), HasSubstr("takes no text"));
}

TEST_F(Voices, MoveTheLargestStrokeToTheWordThatIsStressed) {
  const HumanVoice& human = english[16];
  Tally follows;
  for (const bool hasText : {false, true}) {
    for (const std::size_t index : {2, 5, 6, 7, 10, 11}) {
      const Timed& word = human.words[index];
      impl::Audio audio = human.audio;
      for (std::size_t i = 0; i < audio.samples.size(); ++i) {
        const double time = static_cast<double>(i) / audio.rate;
        if (time < word.start || time > word.end) audio.samples[i] /= 3;
      }
      Watched anna(Settings().setSeed(index));
      anna.run(1);
      anna.character.perform(speechOf(audio, hasText ? human.text : "").script(anna.character));
      const double start = Json::parse(anna.character.plan())["behaviors"][0]["sync"]["start"];
      anna.run(audio.duration() + 1);
      // The hands' first rise and last fall are no strokes.
      auto fastest = static_cast<std::size_t>((start + 0.7) / kStep);
      for (std::size_t i = fastest; kStep * static_cast<double>(i) < start + human.words.back().end; ++i)
        fastest = anna.speedAt(i) > anna.speedAt(fastest) ? i : fastest;
      const double time = kStep * static_cast<double>(fastest) - start;
      follows.add(time > word.start - 0.25 && time < word.end);
    }
  }
  // Each is only made louder, in a sentence that has its own stress. Chance is one in six.
  EXPECT_GE(follows.share("Fastest strokes on the stressed word"), 0.75);
}

TEST_F(Voices, GiveAScriptThatRendersAlike) {
  const Scratch folder;
  for (const std::string& text : {std::string(), english[1].text}) {
    const Script script = speechOf(english[1].audio, text).script(mannequin());
    script.save(folder.path("line.bml"));
    Watched first;
    Watched second;
    first.character.perform(script);
    second.character.perform(Script::load(folder.path("line.bml")));
    first.run(3);
    second.run(3);
    EXPECT_GT(std::ranges::max(first.opening), 0.5);
    EXPECT_THAT(second.opening, Pointwise(DoubleNear(1e-4), first.opening));
    EXPECT_LT(distance(first.wrists[1][150], second.wrists[1][150]), 1e-4);
  }
}

TEST(VoiceStream, RefusesWhatItCannotUse) {
  Character anna(mannequin());
  EXPECT_THAT(errorOf([&] { VoiceStream(anna, 24); }), HasSubstr("24 is no sample rate"));
  VoiceStream voice(anna, 8000);
  EXPECT_THAT(errorOf([&] { voice.push(std::vector<float>(80), NAN); }), HasSubstr("seconds from now"));
  EXPECT_THAT(errorOf([&] { voice.addTimings(R"({"marks": [{"w": "Hi", "t": 3}]})"); }),
              HasSubstr("not known"));
  EXPECT_EQ(voice.interrupt().audioSeconds, 0);
}

TEST(SpeechStream, IgnoresALateEndOfTheSentenceBefore) {
  Watched anna;
  SpeechStream stream(anna.character);
  ASSERT_THAT(stream.push("One. And another follows it at once. Then"), SizeIs(2));
  stream.audioStarted(1);
  anna.run(0.4);
  stream.audioStarted(2);
  stream.audioEnded(1);
  anna.run(1);
  stream.audioEnded(2);
  anna.run(0.5);
  EXPECT_GT(std::ranges::max(std::span(anna.opening).subspan(80, 50)), 0.5);
  EXPECT_LT(std::ranges::max(std::span(anna.opening).subspan(165)), 0.01);
}

}  // namespace
}  // namespace gestura
