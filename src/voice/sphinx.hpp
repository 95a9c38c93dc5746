#pragma once

#include "speech/aligner.hpp"

namespace gestura::impl::inline voice {

/// Aligner::align by pocketsphinx. False too where that, or its English model, is not installed.
bool alignWithSphinx(std::span<const float> sound, Seconds origin,
                     std::span<const Pronunciation> pronunciations, std::span<Word> words);

}  // namespace gestura::impl::inline voice
