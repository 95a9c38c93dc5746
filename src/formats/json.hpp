#pragma once

#include <nlohmann/json.hpp>

#include <string>
#include <string_view>

#include "core/limits.hpp"

namespace gestura::impl::inline formats {

using Json = nlohmann::ordered_json;

/// Comments are allowed. Of a key that is repeated, the last value counts. Throws Error with the file and
/// line.
Json parseJson(std::string_view bytes, const std::string& file, const Limit& values = {SIZE_MAX});

/// How many objects and lists the document's own list `key` holds, or the document itself if `key` is empty.
/// It lets a reader refuse a million of them without the seconds that parsing would take.
std::size_t listLength(std::string_view json, std::string_view key);

/// The length of the object or list that `json` starts with, or else all of it.
std::size_t valueLength(std::string_view json);

/// Bytes that are not UTF-8 are replaced. A negative `indent` gives one line.
std::string jsonText(const Json& value, int indent = -1);

}  // namespace gestura::impl::inline formats
