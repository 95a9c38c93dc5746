#include "voice/embedded_voice.hpp"

namespace gestura::impl::inline voice {

std::shared_ptr<const Voice> embeddedVoice(std::size_t /*index*/) { return nullptr; }

const Aligner* englishAligner() { return nullptr; }

}  // namespace gestura::impl::inline voice
