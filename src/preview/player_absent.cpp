#include "gestura/error.hpp"
#include "preview/player.hpp"

namespace gestura::impl::inline preview {

void writePlayer(const Sink& /*sink*/, const PlayerContent& /*content*/) {
  throw Error(
      "this build cannot write .html files: install npm and configure with -DGESTURA_PLAYER=ON, or write a "
      ".glb or .png file instead");
}

}  // namespace gestura::impl::inline preview
