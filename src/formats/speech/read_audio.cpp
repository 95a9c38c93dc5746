#include "formats/speech/read_audio.hpp"

#include <fmt/core.h>

#include "core/limits.hpp"
#include "formats/speech/read_wav.hpp"

namespace gestura::impl::inline formats {

void checkSampleRate(double rate, const std::string& file) {
  if (!(rate >= 1000 && rate <= 768'000))
    fail({file}, fmt::format("{} is no sample rate; give one in hertz, such as 24000", rate));
}

/// Never inlined, so that bindings/wasm/split.mjs can set it aside.
[[gnu::noinline, gnu::used]] Audio readAudio(std::string_view bytes, const std::string& file, int rawRate,
                                             const Limit& length) {
  if (rawRate == 0) return readSoundFile(bytes, file, length);
  checkSampleRate(rawRate, file);
  for (const std::string_view header : {"RIFF", "RF64", "OggS", "fLaC", "ID3\x03", "ID3\x04"}) {
    if (bytes.starts_with(header)) fail({file}, "it has a header that gives its rate; leave the rate out");
  }
  Audio audio = readPcm16(bytes, rawRate, file);
  length.check(audio.duration(), {file}, "the length of the sound");
  return audio;
}

}  // namespace gestura::impl::inline formats
