#include <span>
#include <string>

#include "core/embedded_file.hpp"

/// In bindings/wasm/imports.js. Copies the page if there is room for it, and gives its size.
extern "C" std::size_t copyPlayerPage(char* room);

namespace gestura::impl::inline preview {

/// For WebAssembly. The page is large and seldom wanted, so JavaScript loads it only when it is.
std::span<const EmbeddedFile> playerFiles() {
  static const std::string page = [] {
    std::string bytes(copyPlayerPage(nullptr), '\0');
    copyPlayerPage(bytes.data());
    return bytes;
  }();
  static const EmbeddedFile file{"player.html", page};
  return {&file, 1};
}

}  // namespace gestura::impl::inline preview
