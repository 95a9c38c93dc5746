// WebAssembly can start no other program.
#include "api/mp4.hpp"
#include "api/usage.hpp"

namespace gestura::impl {

void requireFfmpeg(const std::string& file) {
  throw Error(file + ": only the native gestura program and its server write video; write .html instead");
}

void writeMp4(const Sink& /*sink*/, const Animation& /*animation*/, const Writer& /*wav*/,
              const std::string& file, const SaveOptions& /*options*/) {
  requireFfmpeg(file);
}

}  // namespace gestura::impl
