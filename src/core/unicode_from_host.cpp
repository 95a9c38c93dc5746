// JavaScript has Unicode's tables already, so a page need not download them.
#include "core/unicode.hpp"

// These are in bindings/wasm/imports.js.
extern "C" {
/// Gives the size of the result, and writes it if `room` is not null.
std::size_t foldText(const char* text, std::size_t size, char* room);
/// Gives the code point times 8, plus its size.
std::uint32_t decodeCodePoint(const char* text, std::size_t size);
int classOfCodePoint(char32_t code);
char32_t baseOfCodePoint(char32_t code);
}

namespace gestura::impl::inline core {

CodePoint codePointAt(std::string_view text, std::size_t offset) {
  if (static_cast<signed char>(text[offset]) >= 0) return {static_cast<char32_t>(text[offset])};
  const std::uint32_t packed = decodeCodePoint(&text[offset], text.size() - offset);
  return {packed / 8, packed % 8};
}

CharacterClass classOf(char32_t code) { return static_cast<CharacterClass>(classOfCodePoint(code)); }
char32_t baseOf(char32_t code) { return baseOfCodePoint(code); }

std::string compatibilityFolded(std::string_view text) {
  std::string folded(foldText(text.data(), text.size(), nullptr), '\0');
  foldText(text.data(), text.size(), folded.data());
  return folded;
}

}  // namespace gestura::impl::inline core
