#include "gestura/script.hpp"

#include "formats/file.hpp"
#include "formats/script/bml.hpp"

namespace gestura {

Script Script::load(const std::filesystem::path& file, const WarningHandler& onWarning) {
  return Script(std::make_shared<const impl::Block>(
      impl::parseBml(impl::readFile(file), impl::toUtf8(file), onWarning)));
}

Script Script::parse(std::string_view text, const WarningHandler& onWarning) {
  return Script(std::make_shared<const impl::Block>(impl::parseBml(text, "script", onWarning)));
}

}  // namespace gestura
