#include "gestura/error.hpp"
#include "preview/image/webp.hpp"

namespace gestura::impl::inline preview {

Texture decodeWebp(std::string_view /*bytes*/) {
  throw Error("this build cannot decode WebP (GESTURA_WEBP); .html output shows it");
}

}  // namespace gestura::impl::inline preview
