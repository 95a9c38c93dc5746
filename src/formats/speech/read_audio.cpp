#include "formats/speech/read_audio.hpp"

#include <fmt/core.h>

#include "core/limits.hpp"
#include "formats/sound/audio_builder.hpp"

namespace gestura::impl::inline formats {

void checkSampleRate(double rate, const std::string& file) {
  if (!(rate >= 1000 && rate <= 768'000))
    fail({file}, fmt::format("{} is no sample rate; give one in hertz, such as 24000", rate));
}

/// Never inlined, so that bindings/wasm/split.mjs can set it aside.
[[gnu::noinline, gnu::used]] Audio readAudio(const Spool& bytes, const std::string& file, int rawRate,
                                             const Limit& length) {
  if (rawRate == 0) return readSoundFile(bytes, file, length);
  checkSampleRate(rawRate, file);
  for (const std::string_view header : {"RIFF", "RF64", "OggS", "fLaC", "ID3\x03", "ID3\x04"}) {
    if (bytes.excerpt(0, 4).starts_with(header))
      fail({file}, "it has a header that gives its rate; leave the rate out");
  }
  kAudioSizeLimit.check(bytes.size(), {file}, "the sound");
  const auto count = static_cast<std::size_t>(bytes.size() / sizeof(std::int16_t));
  length.check(static_cast<double>(count) / rawRate, {file}, "the length of the sound");
  if (count == 0) fail({file}, "there is no sound in it");
  AudioBuilder audio(rawRate);
  std::vector<std::int16_t> block;
  while (audio.size() < count) {
    block.resize(std::min<std::size_t>(1 << 16, count - audio.size()));
    bytes.read(audio.size() * sizeof(std::int16_t),
               {reinterpret_cast<char*>(block.data()), std::span(block).size_bytes()});
    audio.append(block);
  }
  return audio.finish();
}

}  // namespace gestura::impl::inline formats
