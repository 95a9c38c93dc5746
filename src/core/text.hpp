#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace gestura::impl::inline core {

/// Case changes touch ASCII letters only.
std::string lowered(std::string_view text);
std::string uppered(std::string_view text);

/// What all ways of typing a name share: in either case, with accents composed or not, at full width or half.
std::string nameKey(std::string_view name);

/// Whether their keys are the same.
bool sameIgnoringCase(std::string_view a, std::string_view b);

inline bool isAscii(char c) { return static_cast<unsigned char>(c) < 0x80; }
inline bool isDigit(char c) { return c >= '0' && c <= '9'; }

std::string_view trimmed(std::string_view text);

/// The non-empty runs between any of `separators`.
std::vector<std::string_view> split(std::string_view text, std::string_view separators = " \t\r\n");

std::string joined(std::span<const std::string> parts, std::string_view separator = ", ");

/// The whole of `text`, spaces aside, as a finite number. Independent of the locale.
std::optional<double> parseNumber(std::string_view text);

/// true, on, yes or 1; false, off, no or 0.
std::optional<bool> parseSwitch(std::string_view text);

/// Whether one is the other with a letter added, dropped or changed, or two swapped. Short words never are.
bool isMisspelling(std::string_view typed, std::string_view name);

/// Up to `most` distinct `names`, nearest in spelling first.
std::vector<std::string> nearestNames(std::string_view wanted, std::span<const std::string> names,
                                      std::size_t most);

/// "; did you mean A, B or C?", or nothing if there are no names.
std::string suggestion(std::string_view wanted, std::span<const std::string> names, std::size_t most = 3);

}  // namespace gestura::impl::inline core
