#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace gestura::impl::inline core {

struct CodePoint {
  char32_t code = 0;
  std::size_t size = 1;  ///< In bytes.
};

inline constexpr char32_t kReplacement = 0xFFFD;

/// A byte that begins no whole UTF-8 character gives kReplacement.
CodePoint codePointAt(std::string_view text, std::size_t offset);

/// By general category. What is never drawn, such as an emoji's variation selector, is Other.
enum class CharacterClass : std::uint8_t { Other, LetterOrNumber, Mark };
CharacterClass classOf(char32_t code);

/// The first character of its compatibility decomposition: "e" for "é".
char32_t baseOf(char32_t code);

/// Unicode's NFKC_Casefold. Text that is not UTF-8 comes back as it is.
std::string compatibilityFolded(std::string_view text);

}  // namespace gestura::impl::inline core
