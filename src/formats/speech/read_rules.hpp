#pragma once

#include <string>
#include <string_view>

#include "speech/meaning/rules.hpp"

namespace gestura::impl::inline formats {

/// Throws Error.
Rules readRules(std::string_view bytes, const std::string& file);

/// packs/english.json.
Rules englishRules();

}  // namespace gestura::impl::inline formats
