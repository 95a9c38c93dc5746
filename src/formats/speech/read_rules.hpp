#pragma once

#include <string>
#include <string_view>

#include "speech/senses/rules.hpp"

namespace gestura::impl::inline formats {

/// Throws Error.
Rules readRules(std::string_view bytes, const std::string& file);

/// Those of packs/languages, or else packs/english.json. Each is read once.
std::shared_ptr<const Rules> builtinRules(std::string_view language);

}  // namespace gestura::impl::inline formats
