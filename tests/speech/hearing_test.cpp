#include <random>

#include "audio/accents.hpp"
#include "audio/align_shapes.hpp"
#include "core/text.hpp"
#include "speech/lips.hpp"
#include "speech/timing/narration.hpp"
#include "support/voices.hpp"
#include "voice/embedded_voice.hpp"

namespace gestura::impl {
namespace {

using namespace testing;
using namespace gestura::test;

Utterance heard(const Audio& audio, std::string_view text = "", const Aligner* aligner = nullptr) {
  return timeNarration(text, {.audio = std::make_shared<const Audio>(audio), .aligner = aligner}, {});
}

FacePose mouthOf(const Utterance& utterance, Seconds time) {
  FacePose face;
  addLips(utterance, time, 1, face);
  return face;
}

float openingAt(const Utterance& utterance, Seconds time) {
  const FacePose face = mouthOf(utterance, time);
  return std::accumulate(face.visemes.begin() + 2, face.visemes.end(), 0.0F);
}

bool lipsMeet(const Utterance& utterance, const Timed& phone) {
  for (Seconds time = phone.start - 0.02; time < phone.end + 0.02; time += 0.005) {
    if (mouthOf(utterance, time)[Viseme::PP] > 0.8F) return true;
  }
  return false;
}

/// A buzz through two resonances, as of an open vowel. `tune` gives hertz and amplitude by time.
template <typename Tune>
Audio sung(Seconds length, Tune tune, int rate = 16000) {
  Audio audio{rate};
  double phase = 0;
  for (int i = 0; i < length * rate; ++i) {
    const auto [hertz, amplitude] = tune(static_cast<double>(i) / rate);
    phase += 2 * kPi * hertz / rate;
    double sum = 0;
    for (int k = 1; k * hertz < 3500; ++k) {
      const auto near = [&](double centre) { return 1 / (1 + std::pow((k * hertz - centre) / 130, 2)); };
      sum += (0.3 / k + near(750) + 0.6 * near(1250) + 0.15 * near(2600)) * std::sin(k * phase);
    }
    audio.samples.push_back(inSixteenBits(static_cast<float>(amplitude * sum / 5)));
  }
  return audio;
}

TEST(Listening, FindsThePitchOfMenWomenAndChildrenAtAnyRate) {
  for (const int rate : {8000, 16000, 22050, 48000}) {
    for (const double hertz : {70.0, 110.0, 220.0, 400.0}) {
      const HeardFrame frame = listenTo(sung(0.3, [&](Seconds) { return std::pair(hertz, 0.3); }, rate))[15];
      EXPECT_NEAR(frame.pitch.semitones, 12 * std::log2(hertz / 100), 0.15) << rate << " " << hertz;
      EXPECT_TRUE(frame.pitch.isVoiced());
    }
  }
}

TEST(Listening, GivesASinesLevel) {
  Audio audio{44100};
  for (int i = 0; i < 20000; ++i)
    audio.samples.push_back(inSixteenBits(0.1F * std::sin(0.15F * static_cast<float>(i))));
  EXPECT_NEAR(listenTo(audio)[20].level, -23.01, 0.2);
}

TEST(Listening, DoesNotDependOnTheChunks) {
  std::mt19937 random(1);
  std::vector<float> sound(24000);
  for (float& sample : sound) sample = std::uniform_real_distribution(-0.2F, 0.2F)(random);
  sound[500] = NAN;
  std::vector<HeardFrame> whole;
  std::vector<HeardFrame> cut;
  Listener(24000).push(sound, whole);
  Listener listener(24000);
  for (std::span<const float> rest = sound; !rest.empty();) {
    const std::size_t size = std::min<std::size_t>(random() % 700, rest.size());
    listener.push(rest.first(size), cut);
    rest = rest.subspan(size);
  }
  ASSERT_THAT(cut, SizeIs(98));
  for (std::size_t i = 0; i < cut.size(); ++i) EXPECT_EQ(cut[i].visemes, whole.at(i).visemes);
}

TEST(Listening, OpensTheMouthForAShoutAndNotForSilenceOrHiss) {
  const auto call = [](double amplitude) {
    return heard(
        sung(1.6, [&](Seconds t) { return std::pair(330 - 40 * t, t > 0.4 && t < 1.2 ? amplitude : 0); }));
  };
  EXPECT_GT(openingAt(call(0.9), 0.8), 0.7);
  EXPECT_GT(openingAt(call(0.9), 0.8), openingAt(call(0.03), 0.8));
  EXPECT_LT(openingAt(call(0.9), 1.5), 0.02);
  Audio hiss{16000, std::vector<std::int16_t>(48000)};
  EXPECT_THAT(heard(hiss).heard, IsEmpty());
  std::mt19937 random(2);
  for (std::int16_t& sample : hiss.samples)
    sample = static_cast<std::int16_t>(static_cast<int>(random() % 600) - 300);
  EXPECT_THAT(heard(hiss).heard, IsEmpty());
}

TEST(Listening, HearsAQuestionInARisingEnd) {
  for (const double rise : {-0.2, 0.6}) {
    const auto tune = [&](Seconds t) {
      return std::pair(150 * (1 + rise * easeBetween(0.95, 1.25, t)),
                       t > 0.2 && t < 1.3 ? 0.2 + 0.1 * std::sin(25 * t) : 0);
    };
    EXPECT_THAT(heard(sung(1.6, tune)).heard, ElementsAre(Field(&Phrase::isQuestion, rise > 0)));
  }
}

/// As a resampler that knows nothing of speech would, so pitch and formants move too.
HumanVoice hurriedHalfway(HumanVoice voice) {
  constexpr double kPace = 1.25;
  const std::size_t half = voice.audio.samples.size() / 2;
  const std::vector<std::int16_t> all = voice.audio.samples;
  voice.audio.samples.resize(half);
  for (auto place = static_cast<double>(half); place + 1 < static_cast<double>(all.size()); place += kPace) {
    const auto i = static_cast<std::size_t>(place);
    voice.audio.samples.push_back(
        static_cast<std::int16_t>(std::lerp(all[i], all[i + 1], place - std::floor(place))));
  }
  const Seconds middle = static_cast<double>(half) / voice.audio.rate;
  for (std::vector<Timed>* tier : {&voice.words, &voice.phones}) {
    for (Timed& timed : *tier) {
      for (double* time : {&timed.start, &timed.end})
        *time = std::min(*time, middle + (*time - middle) / kPace);
    }
  }
  return voice;
}

struct Scores {
  Tally starts;
  Tally closures;

  void add(const HumanVoice& voice, const Aligner* aligner) {
    const Utterance utterance = heard(voice.audio, voice.text, aligner);
    ASSERT_EQ(utterance.words.size(), voice.words.size());
    for (std::size_t i = 0; i < voice.words.size(); ++i)
      starts.add(std::abs(utterance.words[i].start - voice.words[i].start) < 0.0501);
    for (const Timed& phone : voice.phones) {
      if (closesLips(phone)) closures.add(lipsMeet(utterance, phone));
    }
  }
};

using HumanVoices = WithHumanVoices;

TEST_F(HumanVoices, HaveTheirWordsFound) {
  if (englishAligner() == nullptr) GTEST_SKIP();
  for (const bool hurries : {false, true}) {
    Scores scores;
    for (const HumanVoice& voice : english)
      scores.add(hurries ? hurriedHalfway(voice) : voice, englishAligner());
    EXPECT_GE(scores.starts.share("Words within 50 ms"), 0.9);
    EXPECT_GE(scores.closures.share("Lips that meet"), 0.9);
  }
}

TEST_F(HumanVoices, HaveMostWordsFoundBySpellingAlone) {
  Scores scores;
  for (const HumanVoice& voice : english) scores.add(voice, nullptr);
  EXPECT_GE(scores.starts.share("Words within 50 ms"), 0.8);
  EXPECT_GE(scores.closures.share("Lips that meet"), 0.9);
}

TEST_F(HumanVoices, KeepTheirPlaceThroughMinutesWithMisreadWordsAndAsides) {
  HumanVoice whole{.audio = {english[0].audio.rate}};
  std::vector<Timed> written;
  for (const HumanVoice& voice : english) {
    if (voice.audio.rate != whole.audio.rate) continue;
    for (std::size_t i = 0; i < voice.words.size(); ++i) {
      Timed word = voice.words[i];
      word.start += whole.audio.duration();
      if (i == 9) continue;
      if (i == 4 || word.name == "<unk>") word.name = "other";
      whole.text += word.name + ' ';
      whole.words.push_back(word);
    }
    whole.audio.samples.insert(whole.audio.samples.end(), voice.audio.samples.begin(),
                               voice.audio.samples.end());
  }
  for (const Aligner* aligner : {englishAligner(), static_cast<const Aligner*>(nullptr)}) {
    const Utterance utterance = heard(whole.audio, whole.text, aligner);
    Tally near;
    for (std::size_t i = 0; i < whole.words.size(); ++i) {
      near.add(std::abs(utterance.words[i].start - whole.words[i].start) < 0.1);
      EXPECT_NEAR(utterance.words[i].start, whole.words[i].start, 1.5) << i;
    }
    EXPECT_GE(near.share("Words within 100 ms"), 0.8);
  }
}

/// A fainter accent moves the head, and the hands next to nothing.
constexpr float kStroke = 0.3F;

struct SoundAloneScores {
  Tally open;
  Tally shut;
  Tally closures;
  Tally stressed;
  Tally classes;

  void add(const HumanVoice& voice) {
    const Utterance utterance = heard(voice.audio);
    std::vector<VisemeSpan> truth;
    for (const Timed& phone : voice.phones) {
      if (isStressed(phone)) open.add(openingAt(utterance, (phone.start + phone.end) / 2) > 0.4F);
      if (closesLips(phone)) closures.add(lipsMeet(utterance, phone));
      addPhoneme(lowered(phone.name.substr(0, phone.name.find_first_of("012"))), phone.start, phone.end,
                 truth);
    }
    for (const VisemeSpan& span : truth) {
      for (Seconds time = std::floor(100 * span.start + 0.5) / 100 + 0.005; time < span.end; time += 0.01) {
        const FacePose face = mouthOf(utterance, time);
        classes.add(face[span.viseme] > 0 && face[span.viseme] == std::ranges::max(face.visemes));
      }
    }
    for (const Timed& pause : pausesOf(voice)) {
      for (Seconds time = pause.start + 0.1; time < pause.end - 0.1; time += 0.01)
        shut.add(openingAt(utterance, time) < 0.15F);
    }
    for (const Phrase& phrase : utterance.heard) {
      for (const Accent& accent : phrase.accents) {
        if (accent.strength >= kStroke) stressed.add(isInStressedSyllable(voice, accent.time));
      }
    }
  }

  void check(double leastStressed) const {
    EXPECT_GE(open.share("Open on stressed vowels"), 0.9);
    EXPECT_GE(shut.share("Shut in pauses"), 0.95);
    EXPECT_GE(stressed.share("Accents on stressed syllables"), leastStressed);
  }
};

TEST_F(HumanVoices, MoveTheMouthAndGiveAccentsBySoundAlone) {
  // A third of the Russian syllables are stressed, and over half of the English.
  for (const auto& [voices, leastStressed] :
       {std::pair(english, 0.75), {russianVoices(corpus() / "speech"), 0.7}}) {
    SoundAloneScores scores;
    for (const HumanVoice& voice : voices) scores.add(voice);
    scores.check(leastStressed);
    EXPECT_GE(scores.closures.share("Lips that meet"), 0.6);
    EXPECT_GE(scores.classes.share("Frames of speech with the right one of 15 visemes"), 0.5);
  }
}

/// The rumble and hiss of a room, 15 dB below the voice.
HumanVoice inNoise(HumanVoice voice) {
  std::vector<std::int16_t>& samples = voice.audio.samples;
  const double power = std::inner_product(samples.begin(), samples.end(), samples.begin(), 0.0);
  const double size = std::sqrt(power / static_cast<double>(samples.size()) / 31.6);
  std::mt19937 random(3);
  double rumble = 0;
  for (std::int16_t& sample : samples) {
    const double hiss = std::sqrt(12.0) * (static_cast<double>(random()) / std::mt19937::max() - 0.5);
    rumble = 0.95 * rumble + 0.312 * hiss;
    sample = inSixteenBits(static_cast<float>((sample + size * (0.9 * rumble + 0.24 * hiss)) / 32768));
  }
  return voice;
}

/// With a smaller throat: pitch and formants are three semitones higher.
HumanVoice asAChild(HumanVoice voice) {
  constexpr double kHigher = 1.2;
  voice.audio.rate = static_cast<int>(voice.audio.rate * kHigher);
  for (std::vector<Timed>* tier : {&voice.words, &voice.phones}) {
    for (Timed& timed : *tier) timed = {timed.name, timed.start / kHigher, timed.end / kHigher};
  }
  return voice;
}

/// Far too loud for its microphone.
HumanVoice clipped(HumanVoice voice) {
  for (std::int16_t& sample : voice.audio.samples) sample = inSixteenBits(static_cast<float>(sample) / 4096);
  return voice;
}

/// After every sixth word: a pause, a drawn-out "uh", and another pause.
HumanVoice hesitant(HumanVoice voice) {
  const Audio filler = sung(
      1,
      [](Seconds t) {
        return std::pair(190 - 20 * t, 0.2 * easeBetween(0.2, 0.25, t) * easeBetween(0.7, 0.6, t));
      },
      voice.audio.rate);
  for (std::size_t i = 6; i < voice.words.size(); i += 6) {
    const Seconds cut = voice.words[i].start;
    voice.audio.samples.insert(voice.audio.samples.begin() + std::lround(cut * voice.audio.rate),
                               filler.samples.begin(), filler.samples.end());
    for (std::vector<Timed>* tier : {&voice.words, &voice.phones}) {
      for (Timed& timed : *tier) {
        if (timed.start > cut - 1e-6) timed = {timed.name, timed.start + 1, timed.end + 1};
      }
    }
  }
  return voice;
}

TEST_F(HumanVoices, AreHeardInNoiseAtAChildsPitchAndClipped) {
  for (const auto& [name, change] :
       {std::pair("In noise", &inNoise), {"As a child", &asAChild}, {"Clipped", &clipped}}) {
    std::cout << name << '\n';
    SoundAloneScores alone;
    Scores withText;
    for (std::size_t i = 0; i < english.size(); i += 2) {
      alone.add(change(english[i]));
      withText.add(change(english[i]), englishAligner());
    }
    alone.check(0.75);
    alone.closures.share("Lips that meet");
    alone.classes.share("Frames of speech with the right one of 15 visemes");
    EXPECT_GE(withText.starts.share("With the text, words within 50 ms"),
              englishAligner() != nullptr ? 0.9 : 0.7);
    EXPECT_GE(withText.closures.share("With the text, lips that meet"), 0.9);
  }
}

TEST_F(HumanVoices, HaveTheirWordsFoundBetweenHesitations) {
  if (englishAligner() == nullptr) GTEST_SKIP();
  Scores scores;
  for (const HumanVoice& voice : english) scores.add(hesitant(voice), englishAligner());
  EXPECT_GE(scores.starts.share("Words within 50 ms"), 0.9);
  EXPECT_GE(scores.closures.share("Lips that meet"), 0.9);
}

TEST(Listening, OpensTheMouthForEachBurstOfALaugh) {
  const Utterance laugh = heard(sung(1.7, [](Seconds t) {
    const Seconds phase = std::fmod(t, 0.22);
    return std::pair(340 - 60 * t - 200 * phase,
                     t > 0.22 && t < 1.32 && phase < 0.1 ? 0.5 * std::sin(kPi * phase / 0.1) : 0);
  }));
  for (int burst = 1; burst <= 5; ++burst) EXPECT_GT(openingAt(laugh, 0.22 * burst + 0.05), 0.4) << burst;
  EXPECT_LT(openingAt(laugh, 1.6), 0.02);
}

TEST_F(HumanVoices, GetEnglishPronunciationsOnlyForEnglish) {
  if (englishAligner() == nullptr) GTEST_SKIP();
  const auto audio = std::make_shared<const Audio>(english[1].audio);
  const auto isPronounced = [&](std::string_view text, std::string_view language) {
    const Utterance given =
        timeNarration(text, {.audio = audio, .aligner = englishAligner(), .language = language}, {});
    return !std::ranges::equal(given.visemes, heard(*audio, text).visemes, {}, &VisemeSpan::viseme,
                               &VisemeSpan::viseme);
  };
  for (const char* text :
       {"Hola, que tal el viaje", "Guten Morgen, wie geht es", "Je ne sais pas", "Habari yako rafiki"})
    EXPECT_FALSE(isPronounced(text, "")) << text;
  EXPECT_TRUE(isPronounced("in being comparatively modern", ""));
  EXPECT_FALSE(isPronounced("in being comparatively modern", "de"));
  EXPECT_TRUE(isPronounced("Enemies approaching", "en"));
}

TEST(EmbeddedVoice, KnowsTheAccentsThatAreHeardInItsSound) {
  if (!embeddedVoice()) GTEST_SKIP();
  const std::string_view text =
      "Hello, and welcome to this enormous garden. You will love the roses, the tulips and the old oaks. "
      "Nobody knows who planted them, or why they stand in a ring. Shall we go and look at them tomorrow?";
  const Utterance spoken = embeddedVoice()->speak(text);
  Tally known;
  for (const Word& word : heard(*spoken.audio, text, englishAligner()).words) {
    if (word.accent.value().strength < kStroke) continue;
    const Accent own = std::ranges::find(spoken.words, word.offset, &Word::offset)->accent.value();
    known.add(own.strength >= kStroke && std::abs(own.time - word.accent->time) < 0.08);
  }
  EXPECT_GE(known.share("Heard accents that the voice knew"), 0.75);
  const Word& enormous = spoken.words[5];
  EXPECT_GT(enormous.accent->time, enormous.start + 0.1);  // On its second syllable.
  EXPECT_EQ(spoken.words[3].accent->strength, 0);
}

TEST(AlignShapes, FindsEveryShapeOfALongRecording) {
  std::mt19937 random(1);
  std::vector<ShapedWord> words(400);
  std::vector<HeardFrame> frames;
  std::vector<Seconds> starts;
  const auto hold = [&](Viseme viseme) {
    HeardFrame frame;
    frame.visemes.fill(0.01F);
    frame.visemes[static_cast<int>(viseme)] = 0.86F;
    frames.insert(frames.end(), 4 + random() % 8, frame);
  };
  for (ShapedWord& word : words) {
    word.shapes = {static_cast<Viseme>(1 + random() % 9), static_cast<Viseme>(10 + random() % 5)};
    hold(Viseme::Sil);
    for (const Viseme shape : word.shapes) {
      starts.push_back(startOfFrame(frames.size()));
      hold(shape);
    }
  }
  std::vector<Seconds> found;
  for (const std::vector<VisemeSpan>& spans : alignShapes(frames, words, Leftover::Nothing))
    std::ranges::transform(spans, std::back_inserter(found), &VisemeSpan::start);
  EXPECT_EQ(found, starts);
}

}  // namespace
}  // namespace gestura::impl
