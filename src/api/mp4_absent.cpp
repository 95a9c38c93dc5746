// WebAssembly can start no other program.
#include "api/mp4.hpp"
#include "api/usage.hpp"

namespace gestura::impl {

void requireFfmpeg(const std::string& file) {
  throw Error(file + ": only the native gestura program and its server write video; write .html instead");
}

std::string mp4Bytes(const Animation& /*animation*/, const std::string& file,
                     const SaveOptions& /*options*/) {
  requireFfmpeg(file);
  return {};
}

}  // namespace gestura::impl
