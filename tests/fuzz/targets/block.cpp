#include "formats/json.hpp"
#include "fuzz/performing.hpp"

namespace gestura::fuzz {

void block(std::string_view bytes) {
  const std::string_view first = partsOf(bytes).front();
  const impl::Json byLibrary = impl::Json::parse(first, nullptr, false, true);  // It takes only one BOM.
  require(impl::parseJson(first, "") == byLibrary || byLibrary.is_discarded(),
          "a document is the one that the library builds");
  performBlocks(bytes, ScriptFormat::Bml);
}

}  // namespace gestura::fuzz
