#include <bit>

#include "formats/speech/read_rules.hpp"
#include "formats/speech/read_timings.hpp"
#include "formats/speech/read_wav.hpp"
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
      R"({"words":["Go","on"],"wtimes":[50,400],"wdurations":[250,200]})"};
  for (const std::string& file : files) {
    Warnings warnings;
    std::vector<double> times;
    for (const Word& word : alignText("Go on.", timingsOf(file, warnings.handler())).utterance.words)
      times.insert(times.end(), {word.start, word.end});
    EXPECT_THAT(times, Pointwise(DoubleNear(1e-9), {0.05, 0.3, 0.4, 0.6})) << file;
    EXPECT_THAT(warnings.messages, IsEmpty());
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
      {"1\n00:00:01,000 --> 00:00:02,000\nGo on", "malformed JSON"}};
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
  const std::string format = bytesOf(encoding, 2) + bytesOf(channels, 2) + bytesOf(24000, 4) + bytesOf(0, 6) +
                             bytesOf(bits, 2) + extension;
  return "RIFF" + bytesOf(0xFFFFFFFF, 4) + "WAVEfmt " + bytesOf(format.size(), 4) + format + "LIST" +
         bytesOf(3, 4) + "odd" + '\0' + "data" + bytesOf(length, 4) + data;
}

TEST(Wav, ReadsWhatServicesSend) {
  const std::string pair = bytesOf(0x4000, 2) + bytesOf(0xE000, 2);
  const auto single = [](float value) { return bytesOf(std::bit_cast<std::uint32_t>(value), 4); };
  for (const std::string& file :
       {wav(1, 1, 16, pair + "id3 ", 4), wav(1, 1, 16, pair, 0), wav(1, 1, 16, pair + "x", 0xFFFFFFFF),
        wav(1, 1, 8, "\xC0\x60", 2),
        wav(0xFFFE, 1, 24, bytesOf(0x400000, 3) + bytesOf(0xE00000, 3), 6,
            bytesOf(22, 8) + bytesOf(1, 8) + bytesOf(0, 8)),
        wav(3, 2, 32, single(1) + single(0) + single(-0.25F) + single(-0.25F), 16)}) {
    const Audio audio = readWav(file, "a.wav");
    EXPECT_EQ(audio.rate, 24000);
    EXPECT_THAT(audio.samples, ElementsAre(16384, -8192));
  }
  // The ends of G.711's tables.
  EXPECT_THAT(readWav(wav(7, 1, 8, std::string("\x00\x80\xFF", 3), 3), "a.wav").samples,
              ElementsAre(-32124, 32124, 0));
  EXPECT_THAT(readWav(wav(6, 1, 8, "\x2A\xAA\xD5", 3), "a.wav").samples, ElementsAre(-32256, 32256, 8));
}

TEST(Wav, SaysWhatToDoWithAnythingElse) {
  EXPECT_THAT(errorOf([] { readWav("ID3\x04 and an MP3", "a.mp3"); }),
              AllOf(StartsWith("a.mp3: it is not a WAV"), HasSubstr("ffmpeg")));
  EXPECT_THAT(errorOf([] { readWav(wav(17, 1, 4, "data", 4), "a.wav"); }), HasSubstr("compressed"));
  EXPECT_THAT(errorOf([] { readWav(wav(1, 0, 16, "data", 4), "a.wav"); }), HasSubstr("0 channels"));
  const std::string whole = wav(1, 1, 16, "ab", 2);
  for (std::size_t size = 0; size < whole.size(); ++size)
    EXPECT_THAT(errorOf([&] { readWav(whole.substr(0, size), "a.wav"); }), StartsWith("a.wav: "));
}

TEST(Rules, TakeListsOrCommasAndNameTheirMistakes) {
  const Rules rules = readRules(R"({"version": 1, "unstressed": ["Der, die", "FÜR"],
      "triggers": [{"words": "nein, ^gar nicht", "gesture": "NEGATE, METAPHORIC NEGATION", "head": "shake"}]})",
                                "de.json");
  EXPECT_THAT(rules.unstressed, ElementsAre("der", "die", "fur"));
  EXPECT_THAT(rules.triggers[0].words, ElementsAre("nein", "^gar nicht"));
  EXPECT_THAT(rules.triggers[0].gesture, ElementsAre("NEGATE", "METAPHORIC NEGATION"));
  EXPECT_EQ(rules.triggers[0].head, "SHAKE");
  EXPECT_THAT(errorOf([] { readRules(R"({"triggers": [{"words": "ja", "head": "NODD"}]})", "de.json"); }),
              StartsWith("de.json: triggers[0].head: unknown lexeme \"NODD\"; did you mean NOD"));
  EXPECT_THAT(errorOf([] { readRules(R"({"trigger": []})", "de.json"); }),
              HasSubstr("did you mean triggers"));
  EXPECT_THAT(errorOf([] { readRules(R"({"version": 2})", "de.json"); }), HasSubstr("update Gestura"));
}

}  // namespace
}  // namespace gestura::impl
