#include <span>
#include <string>

#include "core/embedded_file.hpp"

/// In bindings/wasm/imports.js. Copies the weights if there is room for them, and gives their size.
extern "C" std::size_t copyMouthWeights(char* room);

namespace gestura::impl {

/// For a page, which downloads them only when it is to hear a voice.
std::span<const EmbeddedFile> mouthFiles() {
  static const std::string weights = [] {
    std::string bytes(copyMouthWeights(nullptr), '\0');
    copyMouthWeights(bytes.data());
    return bytes;
  }();
  static const EmbeddedFile file{"mouth.bin", weights};
  return {&file, 1};
}

}  // namespace gestura::impl
