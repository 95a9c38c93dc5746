#include "formats/sound/mp3_writer.hpp"
#include "gestura/error.hpp"

namespace gestura::impl::inline formats {

bool canWriteMp3() { return false; }

void writeMp3(const Sink& /*sink*/, int /*rate*/, const SampleSource& /*source*/) {
  throw Error("this build has no libsndfile, and so cannot write MP3");
}

}  // namespace gestura::impl::inline formats
