#include "formats/script/time_ref.hpp"

#include <fmt/core.h>

#include "core/text.hpp"

namespace gestura::impl {
namespace {

/// Only a signed number after the last colon is an offset, so ids may contain hyphens.
std::optional<Seconds> takeOffset(std::string_view& text) {
  const std::size_t sign = text.find_first_of("+-", text.rfind(':'));
  if (sign == std::string_view::npos) return 0;
  const std::optional<double> size = parseNumber(text.substr(sign + 1));
  if (!size) return std::nullopt;
  const Seconds offset = text[sign] == '-' ? -*size : *size;
  text = text.substr(0, sign);
  return offset;
}

}  // namespace

ParsedTime parseTimeRef(std::string_view text, const Location& where) {
  std::string_view name = text;
  const bool isReference = text.find(':') != std::string_view::npos;
  const std::optional<Seconds> offset = isReference ? takeOffset(name) : parseNumber(text);
  const std::vector<std::string_view> parts = split(name, ":");
  if (!offset || (isReference && parts.size() != 2 && parts.size() != 3)) {
    fail(where, fmt::format(
                    "\"{}\" is not a time; write seconds, such as 1.5, or a reference, such as g1:stroke+0.2",
                    text));
  }
  if (std::abs(*offset) > kLongestScript)
    fail(where, fmt::format("the time \"{}\" is beyond the limit of {} s", text, kLongestScript));

  ParsedTime parsed{.ref = {.offset = *offset}};
  if (!isReference) return parsed;
  const std::string_view point = trimmed(parts.back());
  const std::string_view behavior = trimmed(parts[parts.size() - 2]);
  if (parts.size() == 2 && behavior == "bml" && sameIgnoringCase(point, "start")) return parsed;
  parsed.ref.behavior = behavior;
  if (parts.size() == 3) parsed.ref.block = trimmed(parts.front());
  if (const std::optional<SyncPoint> known = syncPointNamed(point)) {
    parsed.ref.point = *known;
  } else {
    parsed.unknownPoint = point;
  }
  return parsed;
}

}  // namespace gestura::impl
