#include "core/unicode.hpp"

#include <utf8proc.h>

#include <array>
#include <cstdlib>
#include <memory>

namespace gestura::impl::inline core {

CodePoint codePointAt(std::string_view text, std::size_t offset) {
  utf8proc_int32_t code = 0;
  const utf8proc_ssize_t size = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(&text[offset]),
                                                 std::ssize(text.substr(offset)), &code);
  if (size <= 0) return {kReplacement};
  return {static_cast<char32_t>(code), static_cast<std::size_t>(size)};
}

CharacterClass classOf(char32_t code) {
  const auto point = static_cast<utf8proc_int32_t>(code);
  const std::string_view category = utf8proc_category_string(point);
  if (utf8proc_get_property(point)->ignorable != 0) return CharacterClass::Other;
  if (category[0] == 'L' || category[0] == 'N') return CharacterClass::LetterOrNumber;
  return category == "Mn" || category == "Mc" ? CharacterClass::Mark : CharacterClass::Other;
}

char32_t baseOf(char32_t code) {
  std::array<utf8proc_int32_t, 18> parts{static_cast<utf8proc_int32_t>(code)};  // The longest there is.
  utf8proc_decompose_char(parts[0], parts.data(), parts.size(),
                          static_cast<utf8proc_option_t>(UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT), nullptr);
  return static_cast<char32_t>(parts[0]);
}

std::string compatibilityFolded(std::string_view text) {
  constexpr auto kOptions = static_cast<utf8proc_option_t>(UTF8PROC_COMPOSE | UTF8PROC_COMPAT |
                                                           UTF8PROC_CASEFOLD | UTF8PROC_IGNORE);
  utf8proc_uint8_t* bytes = nullptr;
  const utf8proc_ssize_t size = utf8proc_map(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                                             std::ssize(text), &bytes, kOptions);
  const std::unique_ptr<utf8proc_uint8_t, decltype(&std::free)> owner(bytes, std::free);
  return size < 0 ? std::string(text) : std::string(bytes, bytes + size);
}

}  // namespace gestura::impl::inline core
