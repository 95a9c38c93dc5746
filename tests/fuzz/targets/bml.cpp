#include "fuzz/performing.hpp"

namespace gestura::fuzz {

void bml(std::string_view bytes) { performBlocks(bytes, ScriptFormat::Json); }

}  // namespace gestura::fuzz
