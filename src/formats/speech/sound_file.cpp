#include <numeric>

#include "core/limits.hpp"
#include "formats/sound/audio_builder.hpp"
#include "formats/sound/sndfile.hpp"
#include "formats/speech/read_audio.hpp"

namespace gestura::impl::inline formats {
namespace {

/// A Spool, as libsndfile reads a file.
struct SpooledFile {
  const Spool& bytes;
  std::string opening;  ///< In place of as many of the bytes.
  sf_count_t place = 0;
  std::exception_ptr failure;  ///< None may pass through the library.

  static SpooledFile& of(void* self) { return *static_cast<SpooledFile*>(self); }
  static sf_count_t size(void* self) { return static_cast<sf_count_t>(of(self).bytes.size()); }
  static sf_count_t tell(void* self) { return of(self).place; }

  static sf_count_t seek(sf_count_t offset, int from, void* self) {
    const sf_count_t origin = from == SEEK_SET ? 0 : from == SEEK_CUR ? tell(self) : size(self);
    return of(self).place = origin + std::clamp(offset, -origin, size(self) - origin);
  }

  static sf_count_t read(void* room, sf_count_t wanted, void* self) try {
    SpooledFile& file = of(self);
    const auto place = static_cast<std::size_t>(file.place);
    const sf_count_t count = std::clamp<sf_count_t>(wanted, 0, size(self) - file.place);
    const std::span own(static_cast<char*>(room), static_cast<std::size_t>(count));
    file.bytes.read(place, own);
    if (place < file.opening.size()) file.opening.copy(own.data(), own.size(), place);
    file.place += count;
    return count;
  } catch (...) {
    of(self).failure = std::current_exception();
    return 0;
  }
};

Audio decode(SpooledFile source, const std::string& file, const Limit& length) {
  SF_INFO info{};
  const SoundFile sound =
      openSound({SpooledFile::size, SpooledFile::seek, SpooledFile::read, nullptr, SpooledFile::tell},
                SFM_READ, info, &source);
  if (!sound) {
    fail({file},
         "it is not WAV, MP3, Ogg Vorbis, Opus or FLAC, or it is damaged; give the rate of raw samples "
         "(--audio-rate), or convert it, as with: ffmpeg -i FILE speech.wav");
  }
  checkSampleRate(info.samplerate, file);
  AudioBuilder audio(info.samplerate);
  constexpr sf_count_t kChunk = 4096;
  std::vector<float> chunk(static_cast<std::size_t>(kChunk * info.channels));
  std::vector<std::int16_t> means;
  // A stream's header may not know its length.
  for (sf_count_t count = 0; (count = sf_readf_float(sound.get(), chunk.data(), kChunk)) > 0; means.clear()) {
    for (auto first = chunk.begin(); count-- > 0; first += info.channels) {
      const float mean =
          std::accumulate(first, first + info.channels, 0.0F) / static_cast<float>(info.channels);
      means.push_back(inSixteenBits(mean));
    }
    audio.append(means);
    length.check(audio.duration(), {file}, "the length of the sound");
    kAudioSizeLimit.check(2 * audio.size(), {file}, "the sound");
  }
  if (source.failure) std::rethrow_exception(source.failure);
  return audio.finish();
}

}  // namespace

Audio readSoundFile(const Spool& bytes, const std::string& file, const Limit& length) {
  Audio audio = decode({bytes}, file, length);
  if (audio.size() > 0) return audio;
  // A service that streams a WAV file may give its length as 0, which the library believes.
  constexpr std::string_view kNoLength("data\0\0\0\0", 8);
  std::string opening = bytes.excerpt(0, 1'000'000);
  if (const std::size_t at = opening.find(kNoLength); at != opening.npos)
    audio = decode({bytes, opening.replace(at + 4, 4, 4, '\xFF')}, file, length);
  if (audio.size() == 0) fail({file}, "there is no sound in it");
  return audio;
}

}  // namespace gestura::impl::inline formats
