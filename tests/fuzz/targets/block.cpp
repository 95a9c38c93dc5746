#include "formats/json.hpp"
#include "fuzz/performing.hpp"

namespace gestura::fuzz {

void block(std::string_view bytes) {
  const std::string_view first = partsOf(bytes).front();
  require(impl::parseJson(first, "") == impl::Json::parse(first, nullptr, false, true),
          "a document is the one that the library builds");
  performBlocks(bytes, ScriptFormat::Bml);
}

}  // namespace gestura::fuzz
