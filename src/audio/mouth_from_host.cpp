#include <span>
#include <string>

#include "core/embedded_file.hpp"

/// In bindings/wasm/imports.js. Copies the weights if there is room for them, and gives their size.
extern "C" std::size_t copyMouthWeights(char* room);

namespace gestura::impl::inline audio {
namespace {

std::string hostsWeights() {
  std::string bytes(copyMouthWeights(nullptr), '\0');
  copyMouthWeights(bytes.data());
  return bytes;
}

}  // namespace
}  // namespace gestura::impl::inline audio

/// For a page, which downloads them only when it is to hear a voice.
std::span<const gestura::impl::EmbeddedFile> gestura::impl::mouthFiles() {
  static const std::string weights = hostsWeights();
  static const EmbeddedFile file{"mouth.bin", weights};
  return {&file, 1};
}
