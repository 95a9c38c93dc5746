#include "formats/speech/read_wav.hpp"

#include <fmt/core.h>

#include <bit>

#include "core/limits.hpp"

namespace gestura::impl::inline formats {
namespace {

enum Encoding : std::uint16_t { kInteger = 1, kFloat = 3, kALaw = 6, kMuLaw = 7, kExtensible = 0xFFFE };

struct Format {
  std::uint64_t encoding = 0;
  std::uint64_t channels = 0;
  std::uint64_t rate = 0;
  std::uint64_t width = 0;  ///< Bytes of one sample.
};

std::uint64_t littleEndian(std::string_view bytes) {
  std::uint64_t value = 0;
  for (std::size_t i = bytes.size(); i-- > 0;) value = value << 8 | static_cast<unsigned char>(bytes[i]);
  return value;
}

/// The two laws of ITU-T G.711.
double expand(std::uint64_t byte, bool aLaw) {
  const auto code = static_cast<int>(byte ^ (aLaw ? 0x55 : 0xFF));
  const int segment = code >> 4 & 7;
  const int step = code & 15;
  const bool high = (code & 0x80) != 0;
  if (!aLaw) return (high ? -1 : 1) * (((step * 8 + 132) << segment) - 132);
  return (high ? 1 : -1) * (segment == 0 ? step * 16 + 8 : (step * 16 + 264) << (segment - 1));
}

/// On the scale of 16 bits.
double sampleOf(std::string_view bytes, const Format& format) {
  const std::uint64_t raw = littleEndian(bytes);
  if (format.encoding == kALaw || format.encoding == kMuLaw) return expand(raw, format.encoding == kALaw);
  if (format.encoding == kFloat) {
    const double value = format.width == 4 ? std::bit_cast<float>(static_cast<std::uint32_t>(raw))
                                           : std::bit_cast<double>(raw);
    return std::isfinite(value) ? 32768 * std::clamp(value, -1.0, 1.0) : 0;
  }
  if (format.width == 1) return 256 * (static_cast<double>(raw) - 128);
  return static_cast<double>(static_cast<std::int64_t>(raw << (64 - 8 * format.width))) * 0x1p-48;
}

std::optional<Format> readFormat(std::string_view chunk, const std::string& file) {
  if (chunk.size() < 16) fail({file}, "the WAV header is cut short; save the audio again");
  const auto field = [&](std::size_t offset, std::size_t size) {
    return littleEndian(chunk.substr(offset, size));
  };
  Format format{field(0, 2), field(2, 2), field(4, 4), (field(14, 2) + 7) / 8};
  if (format.encoding == kExtensible && chunk.size() >= 26) format.encoding = field(24, 2);
  const bool known = (format.encoding == kInteger && format.width >= 1 && format.width <= 4) ||
                     (format.encoding == kFloat && (format.width == 4 || format.width == 8)) ||
                     ((format.encoding == kALaw || format.encoding == kMuLaw) && format.width == 1);
  if (!known) return std::nullopt;
  if (format.channels == 0 || format.rate < 1000 || format.rate > 768'000) {
    fail({file}, fmt::format("the WAV header gives {} channels at {} Hz; save the audio again",
                             format.channels, format.rate));
  }
  return format;
}

Audio readSamples(std::string_view data, const Format& format, const std::string& file) {
  Audio audio{static_cast<int>(format.rate)};
  const std::uint64_t count = data.size() / (format.channels * format.width);
  kAudioSizeLimit.check(data.size(), {file}, "the sound");
  kTimeLimit.check(static_cast<double>(count) / audio.rate, {file}, "the length of the sound");
  audio.samples.resize(count);
  if (audio.samples.empty()) fail({file}, "there is no sound in it");
  for (std::int16_t& sample : audio.samples) {
    double sum = 0;
    for (std::uint64_t channel = 0; channel < format.channels; ++channel) {
      sum += sampleOf(data.substr(0, format.width), format);
      data.remove_prefix(format.width);
    }
    sample =
        static_cast<std::int16_t>(std::min(std::round(sum / static_cast<double>(format.channels)), 32767.0));
  }
  return audio;
}

}  // namespace

std::optional<Audio> readWav(std::string_view bytes, const std::string& file) {
  if (bytes.size() < 12 || !(bytes.starts_with("RIFF") || bytes.starts_with("RF64")) ||
      bytes.substr(8, 4) != "WAVE")
    return std::nullopt;
  std::optional<Format> format;
  std::uint64_t longSize = 0;  // RF64 gives the sound's here.
  for (std::uint64_t at = 12; at + 8 <= bytes.size();) {
    const std::string_view id = bytes.substr(at, 4);
    const std::uint64_t size = littleEndian(bytes.substr(at + 4, 4));
    const std::string_view rest = bytes.substr(at + 8);
    if (id == "ds64" && rest.size() >= 16) longSize = littleEndian(rest.substr(8, 8));
    if (id == "fmt ") format = readFormat(rest.substr(0, size), file);
    if (id == "fmt " && !format) return std::nullopt;
    if (id == "data" && format) {
      const std::uint64_t own = size == 0xFFFFFFFF ? longSize : size;
      return readSamples(own == 0 || own > rest.size() ? rest : rest.substr(0, own), *format, file);
    }
    at += 8 + size + size % 2;
  }
  fail({file}, "the WAV file ends before its sound; save the audio again");
}

}  // namespace gestura::impl::inline formats
