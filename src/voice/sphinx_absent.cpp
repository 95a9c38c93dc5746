#include "voice/sphinx.hpp"

namespace gestura::impl::inline voice {

bool alignWithSphinx(std::span<const float> /*sound*/, Seconds /*origin*/,
                     std::span<const Pronunciation> /*pronunciations*/, std::span<Word> /*words*/) {
  return false;
}

}  // namespace gestura::impl::inline voice
