#include "formats/file.hpp"
#include "formats/size_limit.hpp"
#include "formats/sound/wav_writer.hpp"
#include "formats/speech/read_audio.hpp"
#include "support/files.hpp"

namespace gestura::impl {
namespace {

TEST(Tape, KeepsItsOwnBytesInOrderBeyondMemory) {
  const auto spool = std::make_shared<Spool>();
  std::array tapes{Tape(spool), Tape(spool)};
  std::array<std::string, 2> expected;
  for (std::size_t i = 0; i < 3000; ++i) {
    const std::string piece = std::to_string(i) + std::string(i * 3, 'x');
    tapes[i % 3 % 2].addAll(std::span(piece));
    expected[i % 3 % 2] += piece;
  }
  ASSERT_GT(spool->size(), 13'000'000);
  for (std::size_t i = 0; i < 2; ++i)
    EXPECT_TRUE(bytesFrom([&](const Sink& sink) { tapes[i].play(sink); }) == expected[i]);
}

TEST(StreamFile, LeavesTheOldFileIfTheWriterFails) {
  const test::Scratch scratch;
  const std::filesystem::path file = scratch.write("a.csv", "old");
  const Writer failing = [](const Sink& sink) {
    sink(std::string(100'000, 'n'));
    throw Error("stopped");
  };
  EXPECT_EQ(test::errorOf([&] { streamFile(file, failing); }), "stopped");
  EXPECT_EQ(scratch.read("a.csv"), "old");
  EXPECT_EQ(std::ranges::distance(std::filesystem::directory_iterator(file.parent_path())), 1);
}

TEST(LongAudio, StaysOutOfMemoryAndReadsAsItWas) {
  Audio given{48000, std::vector<std::int16_t>(4'500'000)};
  for (std::size_t i = 0; i < given.samples.size(); ++i)
    given.samples[i] = static_cast<std::int16_t>(i * i % 30011);
  const test::Scratch scratch;
  const std::string wav = wavBytes(given);
  const Spool raw = spoolFile(scratch.write("long.raw", wav.substr(44)), kAudioSizeLimit);
  const Audio audio = readAudio(raw, "long.raw", 48000);
  EXPECT_TRUE(audio.samples.empty());
  EXPECT_EQ(audio.duration(), 93.75);
  EXPECT_TRUE(bytesFrom([&](const Sink& sink) { writeWav(sink, audio); }) == wav);
  EXPECT_TRUE(audio.all() == given.samples);
  EXPECT_TRUE(readAudio(spoolFile(scratch.write("long.wav", wav), kAudioSizeLimit), "long.wav").all() ==
              given.samples);
}

}  // namespace
}  // namespace gestura::impl
