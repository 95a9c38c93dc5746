#include <sndfile.h>

#include <mutex>
#include <numeric>

#include "core/limits.hpp"
#include "formats/speech/read_audio.hpp"

namespace gestura::impl::inline formats {
namespace {

/// Bytes in memory, as libsndfile reads a file.
struct MemoryFile {
  std::string_view bytes;
  sf_count_t place = 0;

  static MemoryFile& of(void* self) { return *static_cast<MemoryFile*>(self); }
  static sf_count_t size(void* self) { return std::ssize(of(self).bytes); }
  static sf_count_t tell(void* self) { return of(self).place; }

  static sf_count_t seek(sf_count_t offset, int from, void* self) {
    const sf_count_t origin = from == SEEK_SET ? 0 : from == SEEK_CUR ? tell(self) : size(self);
    return of(self).place = origin + std::clamp(offset, -origin, size(self) - origin);
  }

  static sf_count_t read(void* room, sf_count_t wanted, void* self) {
    const auto count = static_cast<sf_count_t>(of(self).bytes.copy(
        static_cast<char*>(room), static_cast<std::size_t>(wanted), static_cast<std::size_t>(tell(self))));
    of(self).place += count;
    return count;
  }
};

SNDFILE* openSound(MemoryFile& source, SF_INFO& info) {
  static std::mutex forLastError;  // The library keeps it in a global.
  static SF_VIRTUAL_IO access{MemoryFile::size, MemoryFile::seek, MemoryFile::read, nullptr,
                              MemoryFile::tell};
  const std::scoped_lock lock(forLastError);
  return sf_open_virtual(&access, SFM_READ, &info, &source);
}

Audio decode(std::string_view bytes, const std::string& file, const Limit& length) {
  MemoryFile source{bytes};
  SF_INFO info{};
  const std::unique_ptr<SNDFILE, decltype(&sf_close)> sound(openSound(source, info), sf_close);
  if (!sound) {
    fail({file},
         "it is not WAV, MP3, Ogg Vorbis, Opus or FLAC, or it is damaged; give the rate of raw samples "
         "(--audio-rate), or convert it, as with: ffmpeg -i FILE speech.wav");
  }
  checkSampleRate(info.samplerate, file);
  Audio audio{info.samplerate};
  constexpr sf_count_t kChunk = 4096;
  std::vector<float> chunk(static_cast<std::size_t>(kChunk * info.channels));
  // A stream's header may not know its length.
  for (sf_count_t count = 0; (count = sf_readf_float(sound.get(), chunk.data(), kChunk)) > 0;) {
    for (auto first = chunk.begin(); count-- > 0; first += info.channels) {
      const float mean =
          std::accumulate(first, first + info.channels, 0.0F) / static_cast<float>(info.channels);
      audio.samples.push_back(inSixteenBits(mean));
    }
    length.check(audio.duration(), {file}, "the length of the sound");
    kAudioSizeLimit.check(2 * audio.samples.size(), {file}, "the sound");
  }
  return audio;
}

}  // namespace

Audio readSoundFile(std::string_view bytes, const std::string& file, const Limit& length) {
  Audio audio = decode(bytes, file, length);
  // A service that streams a WAV file may give its length as 0, which the library believes.
  constexpr std::string_view kNoLength("data\0\0\0\0", 8);
  if (const std::size_t at = audio.samples.empty() ? bytes.find(kNoLength) : bytes.npos; at != bytes.npos)
    audio = decode(std::string(bytes).replace(at + 4, 4, 4, '\xFF'), file, length);
  if (audio.samples.empty()) fail({file}, "there is no sound in it");
  return audio;
}

}  // namespace gestura::impl::inline formats
