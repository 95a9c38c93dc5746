#include <bit>

#include "core/text.hpp"
#include "formats/file.hpp"
#include "formats/speech/read_audio.hpp"
#include "formats/speech/read_rules.hpp"
#include "formats/speech/read_wav.hpp"
#include "formats/speech/timings/read_timings.hpp"
#include "support/files.hpp"

namespace gestura::impl {
namespace {

using namespace testing;
using test::errorOf;
using test::Warnings;

Timings timingsOf(std::string_view json, const WarningHandler& warnings = {}) {
  Timings timings;
  readTimings(json, "w.json", timings, warnings);
  return timings;
}

TEST(Timings, OfEveryServiceGiveTheSameWords) {
  const std::vector<std::string> files{
      R"({"text":" Go on.","segments":[{"start":0,"end":1,"text":" Go on.","tokens":[1],"words":[
          {"word":" Go","start":0.05,"end":0.3,"probability":0.9},{"word":"7"},{"word":" on.","start":0.4,"end":0.6}]}]})",
      R"({"text":"Go on.","segments":[{"start":0,"end":1,"text":"Go on.","tokens":[]}],
          "words":[{"word":"Go","start":0.05,"end":0.3},{"word":"on","start":0.4,"end":0.6}]})",
      ("\xEF\xBB\xBF[{\"Text\":\"Go\",\"AudioOffset\":50,\"Duration\":250},\r\n"
       R"({"Text":"on","AudioOffset":400,"Duration":200},{"Text":".","AudioOffset":600,"Duration":100}])"),
      R"({"text":"Go on.","audioOffset":500000,"duration":5500000,"boundaryType":"SentenceBoundary"}
         {"text":"Go","audioOffset":500000,"duration":2500000,"boundaryType":"WordBoundary"}
         {"privText":"on","privAudioOffset":4000000,"privDuration":2000000})",
      R"({"audio_base64":"","alignment":{"characters":["G","o"," ","o","n"],
          "character_start_times_seconds":[0.05,0.1,0.3,0.4,0.5],
          "character_end_times_seconds":[0.1,0.3,0.4,0.5,0.6]},"normalized_alignment":null})",
      R"({"alignment":{"chars":["G","o"," ","o"],"charStartTimesMs":[50,100,300,400],"charDurationsMs":[50,200,100,100]}}
         {"audio":"","alignment":null}
         {"alignment":null,"normalizedAlignment":{"chars":["n"],"charStartTimesMs":[0],"charDurationsMs":[100]}}
         {"isFinal":true})",
      R"({"time":0,"type":"sentence","start":0,"end":6,"value":"Go on."}
         {"time":50,"type":"word","start":0,"end":2,"value":"Go"}
         {"time":50,"type":"viseme","value":"k"}
         {"time":300,"type":"viseme","value":"sil"}

         {"time":400,"type":"word","start":3,"end":5,"value":"on"}
         {"time":600,"type":"viseme","value":"sil"})",
      R"({"words":["Go","on"],"wtimes":[50,400],"wdurations":[250,200]})",
      R"({"result":{"audioChunk":{"timestampInfo":{"characterAlignment":{"characters":["G","o"," ","o","n"],
          "characterStartTimeSeconds":[0.05,0.1,0.3,0.4,0.5],"characterEndTimeSeconds":[0.1,0.3,0.4,0.5,0.6]}}}}})",
      R"({"type":"Results","channel_index":[0,1],"channel":{"alternatives":[{"transcript":"","words":[]}]}}
         {"channel":{"alternatives":[{"words":[{"word":"go","start":0.05,"end":0.3},{"word":"on","start":0.4,"end":0.6}]}]}})",
      ("1\r\n00:00:00,050 --> 00:00:00,300\r\n<i>Go</i> [sighs]\r\n2\r\n00:00:00,400 --> "
       "00:00:00,600\r\n{\\an8}on."),
      ("WEBVTT\n\nNOTE a test\n\nfirst\n00:00.050 --> 00:00.600 align:start\n<v Anna>Go<00:00.300> "
       "<00:00.400>on.\n"),
      ("File type = \"ooTextFile\"\nObject class = "
       "\"TextGrid\"\n\n0\n1\n<exists>\n2\n\"TextTier\"\n\"tones\"\n0\n1\n1\n0.2\n"
       "\"H*\"\n\"IntervalTier\"\n\"Anna\"\n0\n1\n3 ! 3 "
       "intervals\n0.05\n0.3\n\"\"\"Go\"\"\"\n0.3\n0.4\n\"sp\"\n0.4\n0.6\n\"on\"\n")};
  for (const std::string& file : files) {
    Warnings warnings;
    std::vector<double> times;
    for (const Word& word : alignText("Go on.", timingsOf(file, warnings.handler())).utterance.words)
      times.insert(times.end(), {word.start, word.end});
    EXPECT_THAT(times, Pointwise(DoubleNear(1e-9), {0.05, 0.3, 0.4, 0.6})) << file;
    EXPECT_THAT(warnings.messages, IsEmpty());
  }
}

TEST(Timings, OfTheCorpusAreReadRight) {
  REQUIRE_CORPUS();
  const auto wordsOf = [](std::string_view text, const std::string& name) {
    const Alignment alignment =
        alignText(text, timingsOf(readFile(test::corpus() / "faults/timings" / name)));
    EXPECT_GT(alignment.agreement, 0.95) << name;
    return alignment.utterance.words;
  };
  const std::vector<double> starts{0.1, 1.2, 1.3, 1.6, 1.75, 2.0, 2.15, 2.7, 3.4, 4.2, 4.65};
  for (const std::string_view name : split("assemblyai_ms.json azure_cpp_ms_duration.jsonl "
                                           "azure_csharp_timespan.jsonl azure_numeric_sentence.jsonl "
                                           "azure_python_seconds_duration.jsonl cartesia.json deepgram.json "
                                           "edge_tts.jsonl google_timepoints.json "
                                           "headtts_message.json inworld.json kokoro.json "
                                           "transformers_whisper.json whisper_cpp.json whisperx_nan.json")) {
    const auto words =
        wordsOf("Well, I think that you will love this enormous garden today.", std::string(name));
    for (std::size_t i = 0; i < starts.size(); ++i) EXPECT_NEAR(words[i].start, starts[i], 1e-6) << name;
    EXPECT_NEAR(words[2].end, 1.6, 1e-6) << name;
  }
  EXPECT_NEAR(
      wordsOf("Good day, Sam, this is the front desk calling about your big room.", "resent_alignment.jsonl")
          .back()
          .start,
      3.66, 1e-6);
  EXPECT_NEAR(wordsOf("We sold 2266 units today.", "untimed_number.json")[2].end, 1.9, 1e-6);
  EXPECT_THAT(errorOf([&] { wordsOf("Today", "polly_damaged.json"); }), StartsWith("w.json:3:"));
}

TEST(Timings, BringAServicesVisemes) {
  for (
      const char* file :
      {R"({"text":"Go","audioOffset":0,"duration":3000000,"boundaryType":"Word"} {"visemeId":21,"audioOffset":0}
           {"visemeId":7,"audioOffset":1000000} {"visemeId":0,"audioOffset":3000000})",
       R"({"time":0,"type":"word","value":"Go"} {"time":0,"type":"viseme","value":"p"}
           {"time":100,"type":"viseme","value":"u"} {"time":300,"type":"viseme","value":"sil"})",
       R"({"words":["Go"],"wordStartTimeSeconds":[0],"wordEndTimeSeconds":[0.3],"phoneticDetails":[{"phones":[
           {"durationSeconds":0.1,"visemeSymbol":"bmp"},{"startTimeSeconds":0.1,"durationSeconds":0.2,"visemeSymbol":"qw"}]}]})"}) {
    EXPECT_THAT(alignText("Go", timingsOf(file)).utterance.visemes,
                ElementsAre(FieldsAre(Viseme::PP, 0, DoubleNear(0.1, 1e-9), 1),
                            FieldsAre(Viseme::U, DoubleNear(0.1, 1e-9), DoubleNear(0.3, 1e-9), 1)))
        << file;
  }
}

TEST(Timings, OfWholeSegmentsServeWithAWarning) {
  Warnings warnings;
  EXPECT_THAT(
      timingsOf(R"({"segments":[{"start":0,"end":1,"text":"Go on.","tokens":[]}]})", warnings.handler()),
      SizeIs(1));
  EXPECT_THAT(warnings.messages, ElementsAre(HasSubstr("ask for word timestamps")));
}

TEST(Timings, ThatAreWrongAreExplainedAndChangeNothing) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"{\"isFinal\":false}\n{\"time\":1,\n\"type\" \"word\"}", "w.json:3: malformed JSON"},
      {"{}\n{\"time\":\"6\",\"type\":\"word\",\"value\":\"a\"}", "w.json:2: time: must be a number"},
      {R"({"words":[{"word":"a","start":9}]})", "w.json: words[0]: \"end\" is missing"},
      {R"({"words":["a","b"],"wtimes":[0],"wdurations":[1,2]})", "w.json: words: it has 2 entries"},
      {R"([{"word":"a","start":9,"end":10},{"word":"b","start":0,"end":1}])", "w.json: [1]: \"b\" starts at"},
      {R"({"marks":[{"w":"Go","t0":5}]})", "w.json: these timings have a shape that is not known"},
      {R"({"token":"Go","begin":5})", "not known"},
      {R"({"timepoints":[{"markName":"intro","timeSeconds":1}]})", "number of the word"},
      {"1\n00:00:01,000 --> soon\nGo on", "w.json:2: a cue's times"},
      {"File type = \"ooTextFile\"\n\"TextGrid\"\n0 1 <exists> 1 \"IntervalTier\"",
       "w.json:3: the TextGrid is cut short"}};
  for (const auto& [file, message] : cases) {
    Timings timings{{"before", 0, 1}};
    EXPECT_THAT(errorOf([&, &file = file] { readTimings(file, "w.json", timings, {}); }), HasSubstr(message));
    EXPECT_THAT(timings, SizeIs(1));
  }
}

std::string bytesOf(std::uint64_t value, int size) {
  std::string bytes;
  for (int i = 0; i < size; ++i) bytes += static_cast<char>(value >> (8 * i));
  return bytes;
}

std::string wav(int encoding, int channels, int bits, const std::string& data, std::uint64_t length,
                const std::string& extension = "") {
  const std::string format = bytesOf(encoding, 2) + bytesOf(channels, 2) + bytesOf(24000, 4) +
                             bytesOf(3000 * channels * bits, 4) + bytesOf(channels * bits / 8, 2) +
                             bytesOf(bits, 2) + extension;
  return "RIFF" + bytesOf(0xFFFFFFFF, 4) + "WAVEfmt " + bytesOf(format.size(), 4) + format + "LIST" +
         bytesOf(3, 4) + "odd" + '\0' + "data" + bytesOf(length, 4) + data;
}

/// By the build's reader, and by that of a build without libsndfile, which must agree.
Audio readBothWays(const std::string& bytes) {
  Audio audio = readAudio(bytes, "a.wav");
  EXPECT_THAT(readWav(bytes, "a.wav"), Optional(FieldsAre(audio.rate, audio.samples, nullptr)));
  return audio;
}

TEST(Wav, ReadsWhatServicesSend) {
  const std::string pair = bytesOf(0x4000, 2) + bytesOf(0xE000, 2);
  const auto single = [](float value) { return bytesOf(std::bit_cast<std::uint32_t>(value), 4); };
  for (const std::string& file :
       {wav(1, 1, 16, pair + "id3 ", 4), wav(1, 1, 16, pair, 0), wav(1, 1, 16, pair + "x", 0xFFFFFFFF),
        wav(1, 1, 8, "\xC0\x60", 2),
        wav(0xFFFE, 1, 24, bytesOf(0x400000, 3) + bytesOf(0xE00000, 3), 6,
            bytesOf(22, 2) + bytesOf(24, 6) + bytesOf(0x0010000000000001, 8) +
                bytesOf(0x719B3800AA000080, 8)),
        wav(3, 2, 32, single(1) + single(0) + single(-0.25F) + single(-0.25F), 16)}) {
    const Audio audio = readBothWays(file);
    EXPECT_EQ(audio.rate, 24000);
    EXPECT_THAT(audio.samples, ElementsAre(16384, -8192));
  }
  // The ends of G.711's tables.
  EXPECT_THAT(readBothWays(wav(7, 1, 8, std::string("\x00\x80\xFF", 3), 3)).samples,
              ElementsAre(-32124, 32124, 0));
  EXPECT_THAT(readBothWays(wav(6, 1, 8, "\x2A\xAA\xD5", 3)).samples, ElementsAre(-32256, 32256, 8));
}

TEST(Wav, SaysWhatToDoWithAnythingElse) {
  EXPECT_THAT(errorOf([] { readAudio("ID3\x04 and an MP3", "a.mp3"); }),
              AllOf(StartsWith("a.mp3: it is not"), HasSubstr("ffmpeg")));
  EXPECT_THAT(errorOf([] { readAudio(wav(17, 1, 4, "data", 4), "a.wav"); }), HasSubstr("ffmpeg"));
  EXPECT_THAT(errorOf([] { readWav(wav(1, 0, 16, "data", 4), "a.wav"); }), HasSubstr("0 channels"));
  const std::string whole = wav(1, 1, 16, "ab", 2);
  for (std::size_t size = 0; size < whole.size(); ++size)
    EXPECT_THAT(errorOf([&] { readAudio(whole.substr(0, size), "a.wav"); }), StartsWith("a.wav: "));
}

TEST(Audio, IsRawWithARate) {
  EXPECT_THAT(readAudio(bytesOf(0x4000, 2) + bytesOf(0xE000, 2), "a.pcm", 8000),
              FieldsAre(8000, ElementsAre(16384, -8192), nullptr));
  EXPECT_THAT(errorOf([] { readAudio(wav(1, 1, 16, "ab", 2), "a.wav", 8000); }),
              HasSubstr("leave the rate out"));
  EXPECT_THAT(errorOf([] { readAudio("abcd", "a.pcm", 24); }), HasSubstr("hertz"));
}

TEST(Audio, OfTheCorpusIsTheSameInEveryFormat) {
  REQUIRE_CORPUS();
  const auto read = [](const std::string& name) { return readAudio(readFile(test::corpus() / name), name); };
  EXPECT_EQ(read("faults/timings/rf64_trailing_chunk.wav").duration(), 1);
  if (errorOf([] { readAudio("", "a"); }).find("no libsndfile") != std::string::npos) GTEST_SKIP();
  const Audio plain = read("speech/english/LJ001-0002.wav");
  EXPECT_EQ(read("speech/english/LJ001-0002.flac").samples, plain.samples);
  const Audio mp3 = read("speech/english/LJ001-0002.mp3");
  const std::string flac = readFile(test::corpus() / "speech/english/LJ001-0002.flac");
  EXPECT_THAT(errorOf([&] { readAudio(flac, "a", 0, {1, "s"}); }), HasSubstr("beyond the limit of 1 s"));
  EXPECT_NEAR(mp3.duration(), plain.duration(), 0.03);
}

TEST(Rules, TakeListsOrCommasAndNameTheirMistakes) {
  const Rules rules = readRules(R"({"version": 1, "unstressed": ["Der, die", "FÜR"],
      "triggers": [{"words": "nein, ^gar nicht", "gesture": "NEGATE, METAPHORIC NEGATION", "head": "shake"}]})",
                                "de.json");
  EXPECT_THAT(rules.unstressed, ElementsAre("der", "die", "fur"));
  EXPECT_THAT(rules.senses.back().gesture, ElementsAre("NEGATE", "METAPHORIC NEGATION"));
  EXPECT_EQ(rules.senses.back().head, "SHAKE");
  EXPECT_THAT(errorOf([] { readRules(R"({"triggers": [{"words": "ja", "head": "NODD"}]})", "de.json"); }),
              StartsWith("de.json: triggers[0].head: unknown lexeme \"NODD\"; did you mean NOD"));
  EXPECT_THAT(errorOf([] { readRules(R"({"trigger": []})", "de.json"); }),
              HasSubstr("did you mean triggers"));
  EXPECT_THAT(errorOf([] { readRules(R"({"version": 2})", "de.json"); }), HasSubstr("update Gestura"));
}

}  // namespace
}  // namespace gestura::impl
