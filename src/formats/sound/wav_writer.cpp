#include "formats/sound/wav_writer.hpp"

namespace gestura::impl::inline formats {

std::string wavBytes(const Audio& audio) {
  constexpr std::size_t kHeaderSize = 44, kSampleSize = 2, kFormatSize = 16, kPcm = 1, kChannels = 1;
  const std::size_t size = audio.samples.size() * kSampleSize;
  std::string bytes;
  bytes.reserve(kHeaderSize + size);
  const auto put = [&](std::size_t value, int width) {
    for (int byte = 0; byte < width; ++byte) bytes += static_cast<char>(value >> (8 * byte));
  };
  bytes += "RIFF";
  put(kHeaderSize - 8 + size, 4);
  bytes += "WAVEfmt ";
  put(kFormatSize, 4);
  put(kPcm, 2);
  put(kChannels, 2);
  put(audio.rate, 4);
  put(audio.rate * kSampleSize, 4);
  put(kSampleSize, 2);
  put(8 * kSampleSize, 2);
  bytes += "data";
  put(size, 4);
  for (const std::int16_t sample : audio.samples) put(static_cast<std::uint16_t>(sample), 2);
  return bytes;
}

}  // namespace gestura::impl::inline formats
