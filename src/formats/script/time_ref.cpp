#include "formats/script/time_ref.hpp"

#include <fmt/core.h>

#include "core/limits.hpp"
#include "core/text.hpp"

namespace gestura::impl::inline formats {
namespace {

/// Only a signed number at the end is an offset, so ids may contain hyphens.
std::optional<Seconds> takeOffset(std::string_view& text) {
  for (std::size_t sign = text.find_first_of("+-", text.rfind(':')); sign != std::string_view::npos;
       sign = text.find_first_of("+-", sign + 1)) {
    if (const std::optional<double> size = parseNumber(text.substr(sign + 1))) {
      const Seconds offset = text[sign] == '-' ? -*size : *size;
      text = text.substr(0, sign);
      return offset;
    }
    if (text[sign] == '+') return std::nullopt;
  }
  return 0;
}

}  // namespace

std::optional<SyncPoint> pointNamed(std::string_view name) {
  if (sameIgnoringCase(name, "attackPeak")) return kReady;
  return sameIgnoringCase(name, "stroke:1") ? kStroke : syncPointNamed(name);
}

TimeRef parseTimeRef(std::string_view text, const Location& where) {
  std::string_view name = text;
  const bool isReference = text.find(':') != std::string_view::npos;
  const std::optional<Seconds> offset = isReference ? takeOffset(name) : parseNumber(text);
  std::vector<std::string> parts;
  for (const std::string_view part : split(name, ":")) parts.emplace_back(trimmed(part));
  // A repetition's index, as in nod:stroke:2, is part of the point's name.
  if (parts.size() > 2 && parseNumber(parts.back()) && syncPointNamed(parts[parts.size() - 2])) {
    parts[parts.size() - 2] += ":" + parts.back();
    parts.pop_back();
  }
  if (!offset || (isReference && parts.size() != 2 && parts.size() != 3)) {
    fail(where, fmt::format(
                    "\"{}\" is not a time; write seconds, such as 1.5, or a reference, such as g1:stroke+0.2",
                    text));
  }
  if (!kTimeLimit.allows(std::abs(*offset))) kTimeLimit.refuse(where, fmt::format("the time \"{}\"", text));

  if (!isReference || (parts.size() == 2 && parts[0] == "bml" && sameIgnoringCase(parts[1], "start")))
    return {.offset = *offset};
  return {parts.size() == 3 ? parts.front() : "", parts[parts.size() - 2], kStart, *offset, parts.back()};
}

}  // namespace gestura::impl::inline formats
