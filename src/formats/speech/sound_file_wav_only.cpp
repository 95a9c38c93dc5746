#include "core/diagnostics.hpp"
#include "formats/speech/read_audio.hpp"
#include "formats/speech/read_wav.hpp"

namespace gestura::impl::inline formats {

Audio readSoundFile(const Spool& bytes, const std::string& file, const Limit& length) {
  if (std::optional<Audio> audio = readWav(bytes.excerpt(0), file)) {
    length.check(audio->duration(), {file}, "the length of the sound");
    return *std::move(audio);
  }
  fail({file},
       "it is not a plain WAV file, and this build has no libsndfile; give the rate of raw samples "
       "(--audio-rate), or convert it, as with: ffmpeg -i FILE speech.wav");
}

}  // namespace gestura::impl::inline formats
