#include <flite/flite.h>
#include <gmock/gmock.h>
#include <map>
#include <numeric>

#include <atomic>
#include <thread>

#include "behavior/deferred_audio.hpp"
#include "voice/embedded_voice.hpp"
#include "voice/flite_phrase.hpp"

extern "C" cst_voice* register_cmu_us_slt(const char* folder);  // NOLINT(readability-identifier-naming)

namespace gestura::impl {
namespace {

using namespace testing;

std::string times(int count, const std::string& part) {
  std::string text;
  for (int i = 0; i < count; ++i) text += part;
  return text;
}

TEST(Flite, APhraseIsTimedAsFliteSpeaksIt) {
  const std::vector<FlitePhoneme> timed = timePhrase(std::vector<FliteToken>{
      {"Well", ","}, {"which", ""}, {"of", ""}, {"the", ""}, {"1984", ""}, {"zebras", ""}, {"jumped", "?"}});
  const std::unique_ptr<cst_utterance, decltype(&delete_utterance)> spoken(
      flite_synth_text("Well, which of the 1984 zebras jumped?", register_cmu_us_slt(nullptr)),
      delete_utterance);
  const cst_item* segment = utt_rel_head(spoken.get(), "Segment");
  for (const FlitePhoneme& phoneme : timed) {
    ASSERT_NE(segment, nullptr);
    EXPECT_EQ(phoneme.name, item_name(segment));
    EXPECT_NEAR(phoneme.end, item_feat_float(segment, "end"), 1e-5);
    segment = item_next(segment);
  }
  EXPECT_EQ(segment, nullptr);
}

TEST(Flite, EachVoiceHasItsOwnPitchAndSoundsWhereItsWordsAre) {
  std::map<std::string_view, float> pitches;
  for (std::size_t index = 0; index < kVoiceNames.size(); ++index) {
    const Utterance said =
        embeddedVoice(index)->speak("All the long morning we were rowing. Now we are home.");
    const auto loudness = [&](Seconds from, Seconds to) {
      const std::span part(said.audio->samples.begin() + std::lround(from * kFliteRate),
                           std::lround((to - from) * kFliteRate));
      return *std::ranges::max_element(part);
    };
    EXPECT_GT(loudness(said.words[9].start, said.words[9].end), 2000) << kVoiceNames[index];
    EXPECT_LT(loudness(said.words[6].end + 0.1, said.words[7].start - 0.05), 1000) << kVoiceNames[index];
    // The period of "morning" is the lag at which the sound is most like itself.
    const auto first = said.audio->samples.begin() + std::lround((said.words[3].start + 0.1) * kFliteRate);
    const auto likeness = [&](int lag) { return std::inner_product(first, first + 800, first + lag, 0.0); };
    int period = 55;
    for (int lag = 55; lag < 240; ++lag) period = likeness(lag) > likeness(period) ? lag : period;
    pitches[kVoiceNames[index]] = static_cast<float>(kFliteRate) / static_cast<float>(period);
  }
  EXPECT_NEAR(pitches["slt-high"] / pitches["slt"], 1.2, 0.06);
  EXPECT_NEAR(pitches["awb-low"] / pitches["awb"], 0.85, 0.06);
  EXPECT_LT(pitches["rms"], 0.75 * pitches["slt"]);
  EXPECT_LT(pitches["awb"], pitches["awb-high"]);
}

TEST(Flite, DeferredAudioJoinsUpToTheWholeInAnyOrder) {
  const std::string text = times(3, "This is the first sentence of several. And is this one the next? ");
  const Utterance whole = embeddedVoice()->speak(text);
  const Utterance timed = embeddedVoice()->deferring()->speak(text);
  ASSERT_GT(timed.deferred.size(), 1);
  timed.deferred.back()->audio();
  EXPECT_FALSE(timed.deferred.front()->isReady());
  Audio joined;
  for (const auto& part : timed.deferred) {
    EXPECT_DOUBLE_EQ(part->start(), joined.duration());
    std::ranges::copy(part->audio().samples, std::back_inserter(joined.samples));
    EXPECT_DOUBLE_EQ(part->end(), joined.duration());
  }
  EXPECT_TRUE(joined.samples == whole.audio->samples);
  EXPECT_EQ(timed.duration, whole.audio->duration());
}

TEST(Flite, ATextWithoutStopsIsDividedToo) {
  for (const std::string& text :
       {times(200, "and so on "), times(40, "777777777777 "), times(40, "wxwxwxwxwx ")}) {
    const Utterance timed = embeddedVoice()->deferring()->speak(text);
    EXPECT_GT(timed.duration, 60);
    for (const auto& part : timed.deferred) EXPECT_LT(part->end() - part->start(), 30.001) << text;
  }
}

TEST(Flite, AShortTextOnAnotherThreadGetsItsTurnsDuringALongOne) {
  const Utterance alone = embeddedVoice()->speak("Hi there.");
  const Utterance timed = embeddedVoice()->deferring()->speak(times(400, "and so on "));
  std::atomic<bool> isDone = false;
  std::thread talker([&] {
    for (const auto& part : timed.deferred) {
      if (!isDone) part->audio();
    }
  });
  timed.deferred.front()->audio();
  for (int i = 0; i < 3; ++i)
    EXPECT_TRUE(embeddedVoice()->speak("Hi there.").audio->samples == alone.audio->samples);
  EXPECT_FALSE(timed.deferred.back()->isReady());
  isDone = true;
  talker.join();
}

}  // namespace
}  // namespace gestura::impl
