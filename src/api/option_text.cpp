#include "formats/script/option_text.hpp"

#include "core/text.hpp"
#include "gestura/settings.hpp"

namespace gestura {

std::string optionText(std::string_view json) {
  return std::string(impl::trimmed(impl::optionText(impl::parseJson(json, ""))));
}

Settings& Settings::setSeed(std::string_view text) { return setSeed(impl::parseSeed(text)); }

}  // namespace gestura
