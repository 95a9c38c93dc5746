#pragma once

#include <array>
#include <string_view>

namespace gestura::impl::inline speech {

/// Those with built-in rules, by their ISO 639-1 codes.
inline constexpr std::array<std::string_view, 6> kLanguages{"en", "es", "fr", "de", "ja", "zh"};

/// The one of those that `code` is, or else empty.
std::string_view builtinLanguage(std::string_view code);

/// One of those, or "it", "pt" or "nl", which would otherwise pass for one. Empty if there is no telling.
/// `likely` wins a close call, and is the answer for a few words that say nothing.
std::string_view languageOf(std::string_view text, std::string_view likely = "");

}  // namespace gestura::impl::inline speech
