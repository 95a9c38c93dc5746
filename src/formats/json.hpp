#pragma once

#include <nlohmann/json.hpp>

#include <string>
#include <string_view>

namespace gestura::impl {

using Json = nlohmann::ordered_json;

/// Comments are allowed. Throws Error with the file and line.
Json parseJson(std::string_view bytes, const std::string& file);

/// Bytes that are not UTF-8 are replaced. A negative `indent` gives one line.
std::string jsonText(const Json& value, int indent = -1);

}  // namespace gestura::impl
