#include "core/diagnostics.hpp"
#include "formats/speech/read_audio.hpp"

namespace gestura::impl::inline formats {

Audio readCompressedAudio(std::string_view /*bytes*/, const std::string& file, const Limit& /*length*/) {
  fail({file},
       "it is not a plain WAV file, and this build has no libsndfile; give the rate of raw samples "
       "(--audio-rate), or convert it, as with: ffmpeg -i FILE speech.wav");
}

}  // namespace gestura::impl::inline formats
