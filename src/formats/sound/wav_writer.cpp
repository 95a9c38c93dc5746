#include "formats/sound/wav_writer.hpp"

#include <bit>

namespace gestura::impl::inline formats {

std::string wavHeader(int rate, std::size_t samples) {
  constexpr std::size_t kHeaderSize = 44, kSampleSize = 2, kFormatSize = 16, kPcm = 1, kChannels = 1;
  const std::size_t size = samples * kSampleSize;
  std::string bytes;
  const auto put = [&](std::size_t value, int width) {
    for (int byte = 0; byte < width; ++byte) bytes += static_cast<char>(value >> (8 * byte));
  };
  bytes += "RIFF";
  put(kHeaderSize - 8 + size, 4);
  bytes += "WAVEfmt ";
  put(kFormatSize, 4);
  put(kPcm, 2);
  put(kChannels, 2);
  put(rate, 4);
  put(rate * kSampleSize, 4);
  put(kSampleSize, 2);
  put(8 * kSampleSize, 2);
  bytes += "data";
  put(size, 4);
  return bytes;
}

std::string_view pcmBytes(std::span<const std::int16_t> samples) {
  static_assert(std::endian::native == std::endian::little);
  return {reinterpret_cast<const char*>(samples.data()), samples.size_bytes()};
}

void writeWav(const Sink& sink, const Audio& audio) {
  sink(wavHeader(audio.rate, audio.size()));
  audio.play(0, audio.size(), [&](std::span<const std::int16_t> block) { sink(pcmBytes(block)); });
}

std::string wavBytes(const Audio& audio) {
  return wavHeader(audio.rate, audio.size()).append(pcmBytes(audio.all()));
}

}  // namespace gestura::impl::inline formats
