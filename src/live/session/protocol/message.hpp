#pragma once

#include <string>
#include <string_view>

#include "formats/encodings.hpp"
#include "formats/json.hpp"
#include "formats/json_field.hpp"
#include "live/session/protocol/refusal.hpp"

namespace gestura::live {

using impl::Json;
using impl::JsonField;
using impl::jsonText;
using impl::parseJson;
using impl::toBase64;

/// What messages call the script or text of a request.
inline constexpr const char* kScriptName = "script";

/// Throws Error unless `text` is a JSON object.
Json parseMessage(std::string_view text);

/// The message outlives it.
inline JsonField requestOf(const Json& message) { return {message, "", JsonField::Wording::Request}; }

/// A document inside a request, which may be written as JSON or as text.
std::string documentOf(const JsonField& field);

/// A number such as 3 or 3.0, or its digits as text, which is how JavaScript keeps all of them.
std::uint64_t idOf(const JsonField& field);

/// An error or a warning: its `message`, and the script's `line` if it names one.
Json problemOf(const std::string& message);

/// Adds each warning to the list.
WarningHandler collectInto(Json& warnings);

/// Throws Error unless it is fit to be the name of `kind`, such as "a rig".
void checkName(const std::string& name, std::string_view kind);

}  // namespace gestura::live
