#pragma once

#include <string>
#include <string_view>

namespace gestura::impl::inline speech {

/// A word in lower case, with alphabets brought to unaccented Latin: the form in which words are compared.
std::string folded(std::string_view word);

/// What rules and packs know a word by, however it was typed.
std::string wordKey(std::string_view word);

/// Roughly how a word of any language sounds, in the letters a to z. Numbers are read in English, and a
/// character whose shape says nothing of its sound gets a syllable of its own choosing. Never empty.
std::string romanised(std::string_view word);

}  // namespace gestura::impl::inline speech
