// JavaScript has Unicode's tables already, so a page need not download them.
#include "core/unicode.hpp"

/// In bindings/wasm/imports.js. Gives the size of the result, and writes it if `room` is not null.
extern "C" std::size_t foldText(const char* text, std::size_t size, char* room);

std::string gestura::impl::compatibilityFolded(std::string_view text) {
  std::string folded(foldText(text.data(), text.size(), nullptr), '\0');
  foldText(text.data(), text.size(), folded.data());
  return folded;
}
