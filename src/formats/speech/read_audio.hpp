#pragma once

#include <string>
#include <string_view>

#include "behavior/utterance.hpp"
#include "core/limits.hpp"
#include "formats/spool.hpp"

namespace gestura::impl::inline formats {

/// WAV, and where the build has libsndfile, MP3, Ogg Vorbis, Opus and FLAC, told by their content. With a
/// `rawRate` the bytes are bare 16-bit little-endian samples. Channels are mixed to one. Throws Error.
Audio readAudio(const Spool& bytes, const std::string& file, int rawRate = 0,
                const Limit& length = kTimeLimit);

inline Audio readAudio(std::string_view bytes, const std::string& file, int rawRate = 0,
                       const Limit& length = kTimeLimit) {
  return readAudio(Spool(std::string(bytes)), file, rawRate, length);
}

/// What readAudio does with a file that has a header: by libsndfile, or in a build without it, by readWav.
Audio readSoundFile(const Spool& bytes, const std::string& file, const Limit& length);

/// Throws Error unless sound may have this rate.
void checkSampleRate(double rate, const std::string& file);

}  // namespace gestura::impl::inline formats
