#pragma once

#include <nlohmann/json.hpp>

#include <string>
#include <string_view>

#include "core/limits.hpp"

namespace gestura::impl {

using Json = nlohmann::ordered_json;

/// Comments are allowed. Of a key that is repeated, the last value counts. Throws Error with the file and
/// line.
Json parseJson(std::string_view bytes, const std::string& file, const Limit& values = {SIZE_MAX});

/// Bytes that are not UTF-8 are replaced. A negative `indent` gives one line.
std::string jsonText(const Json& value, int indent = -1);

}  // namespace gestura::impl
