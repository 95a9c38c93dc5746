#include "formats/sound/mp3_writer.hpp"

#include <utility>

#include "formats/sound/sndfile.hpp"
#include "gestura/error.hpp"

namespace gestura::impl::inline formats {
namespace {

// By number, since sndfile.h has named them only from 1.1 on.
constexpr int kMpegLayerThree = 0x230000 | 0x0082;
constexpr int kSetBitRateMode = 0x1305;
constexpr int kConstantBitRate = 0;

/// What libsndfile writes to. It goes back at the end to fill in a tag, which is ignored.
struct Mp3Stream {
  std::string fresh;
  sf_count_t size = 0;
  sf_count_t place = 0;

  static Mp3Stream& of(void* self) { return *static_cast<Mp3Stream*>(self); }

  SoundFile open(int rate) {
    const SF_VIRTUAL_IO access{[](void* self) { return of(self).size; },
                               [](sf_count_t offset, int from, void* self) {
                                 return of(self).place = offset + (from == SEEK_SET   ? 0
                                                                   : from == SEEK_CUR ? of(self).place
                                                                                      : of(self).size);
                               },
                               nullptr,
                               [](const void* bytes, sf_count_t count, void* self) {
                                 Mp3Stream& stream = of(self);
                                 if (stream.place == stream.size) {
                                   stream.fresh.append(static_cast<const char*>(bytes),
                                                       static_cast<std::size_t>(count));
                                   stream.size += count;
                                 }
                                 stream.place += count;
                                 return count;
                               },
                               [](void* self) { return of(self).place; }};
    SF_INFO info{.samplerate = rate, .channels = 1, .format = kMpegLayerThree};
    return openSound(access, SFM_WRITE, info, this);
  }
};

/// Of the frame that `bytes` begin with, if it is only room for the tag: a header, and zeros. Otherwise 0.
std::size_t blankFrameSize(std::string_view bytes) {
  constexpr std::size_t kHeaderSize = 4;
  constexpr std::size_t kLongestSideInfo = 32;
  const std::size_t next = bytes.find_first_not_of('\0', kHeaderSize);
  return next != bytes.npos && next > kHeaderSize + kLongestSideInfo && bytes[next] == '\xFF' ? next : 0;
}

}  // namespace

bool canWriteMp3() {
  static const bool kCan = Mp3Stream().open(16000) != nullptr;
  return kCan;
}

void writeMp3(const Sink& sink, int rate, const SampleSource& source) {
  Mp3Stream stream;
  SoundFile file = stream.open(rate);
  if (!file) throw Error("this libsndfile cannot write MP3");
  // Its level runs evenly from the highest bit rate to the lowest, which depend on the rate.
  const auto [highest, lowest] = rate >= 32000 ? std::pair(320.0, 32.0) : std::pair(160.0, 8.0);
  const double kilobits = rate >= 32000 ? 64 : rate > 16000 ? 48 : 32;
  double level = (highest - kilobits) / (highest - lowest);
  int mode = kConstantBitRate;
  sf_command(file.get(), SFC_SET_COMPRESSION_LEVEL, &level, sizeof level);
  sf_command(file.get(), kSetBitRateMode, &mode, sizeof mode);

  bool isOpening = true;
  const auto pass = [&] {
    sink(std::string_view(stream.fresh)
             .substr(std::exchange(isOpening, false) ? blankFrameSize(stream.fresh) : 0));
    stream.fresh.clear();
  };
  source([&](std::span<const std::int16_t> samples) {
    if (sf_write_short(file.get(), samples.data(), std::ssize(samples)) != std::ssize(samples))
      throw Error(std::string("the sound cannot be compressed: ") + sf_strerror(file.get()));
    if (stream.fresh.size() > 4096) pass();
  });
  file.reset();
  pass();
}

}  // namespace gestura::impl::inline formats
