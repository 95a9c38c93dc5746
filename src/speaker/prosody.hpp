#pragma once

#include <string_view>

#include "behavior/utterance.hpp"

namespace gestura::impl::inline speaker {

/// Phrases come from punctuation and pauses, and so in any language, or without words from the sound. Accents
/// come from the sound, or without it from the lengths of words.
Prosody prosodyOf(std::string_view text, const Utterance& utterance);

}  // namespace gestura::impl::inline speaker
