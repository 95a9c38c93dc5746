#include "core/text.hpp"

#include <fast_float/fast_float.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/unicode.hpp"

namespace gestura::impl::inline core {
namespace {

char lower(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }
char upper(char c) { return c >= 'a' && c <= 'z' ? static_cast<char>(c - 'a' + 'A') : c; }

/// Insertions, deletions, substitutions and swaps of neighbours.
std::size_t editDistance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> twoAbove(b.size() + 1);
  std::vector<std::size_t> above(b.size() + 1);
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (std::size_t i = 1; i <= a.size(); ++i) {
    twoAbove.swap(above);
    above.swap(row);
    row[0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      row[j] = std::min({above[j] + 1, row[j - 1] + 1, above[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        row[j] = std::min(row[j], twoAbove[j - 2] + 1);
      }
    }
  }
  return row.back();
}

}  // namespace

std::string lowered(std::string_view text) {
  std::string result(text);
  std::ranges::transform(result, result.begin(), lower);
  return result;
}

std::string uppered(std::string_view text) {
  std::string result(text);
  std::ranges::transform(result, result.begin(), upper);
  return result;
}

std::string nameKey(std::string_view name) {
  return lowered(std::ranges::all_of(name, isAscii) ? name : compatibilityFolded(name));
}

bool sameIgnoringCase(std::string_view a, std::string_view b) {
  const auto [inA, inB] = std::ranges::mismatch(a, b, [](char x, char y) { return lower(x) == lower(y); });
  const bool differInAscii = (inA == a.end() || isAscii(*inA)) && (inB == b.end() || isAscii(*inB));
  return differInAscii ? inA == a.end() && inB == b.end() : nameKey(a) == nameKey(b);
}

std::string_view trimmed(std::string_view text) {
  const std::size_t first = text.find_first_not_of(" \t\r\n");
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(" \t\r\n") - first + 1);
}

std::vector<std::string_view> split(std::string_view text, std::string_view separators) {
  std::vector<std::string_view> parts;
  std::size_t start = text.find_first_not_of(separators);
  while (start != std::string_view::npos) {
    const std::size_t end = text.find_first_of(separators, start);
    parts.push_back(text.substr(start, end - start));
    start = text.find_first_not_of(separators, end);
  }
  return parts;
}

std::string joined(std::span<const std::string> parts, std::string_view separator) {
  std::string result;
  for (std::size_t i = 0; i < parts.size(); ++i) {
    if (i > 0) result += separator;
    result += parts[i];
  }
  return result;
}

std::optional<double> parseNumber(std::string_view text) {
  text = trimmed(text);
  if (text.starts_with('+')) text.remove_prefix(1);
  double value = 0;
  const char* end = text.data() + text.size();
  const auto result = fast_float::from_chars(text.data(), end, value);
  if (result.ec != std::errc() || result.ptr != end || !std::isfinite(value)) return std::nullopt;
  return value;
}

std::optional<bool> parseSwitch(std::string_view text) {
  const std::string word = lowered(trimmed(text));
  if (word == "true" || word == "on" || word == "yes" || word == "1") return true;
  if (word == "false" || word == "off" || word == "no" || word == "0") return false;
  return std::nullopt;
}

bool isMisspelling(std::string_view typed, std::string_view name) {
  constexpr std::size_t kShortest = 4;
  return typed.size() >= kShortest && typed.size() <= name.size() + 1 && editDistance(typed, name) == 1;
}

std::vector<std::string> nearestNames(std::string_view wanted, std::span<const std::string> names,
                                      std::size_t most) {
  constexpr std::size_t kCompared = 64;  // The time that a distance takes grows with both lengths.
  const std::string key = nameKey(wanted.substr(0, kCompared));
  std::vector<std::pair<double, std::string>> ranked;
  for (const std::string& name : names) {
    const std::string other = nameKey(std::string_view(name).substr(0, kCompared));
    const bool nested = other.find(key) != std::string::npos || key.find(other) != std::string::npos;
    const auto longest = static_cast<double>(std::max({key.size(), other.size(), std::size_t{1}}));
    ranked.emplace_back(static_cast<double>(editDistance(key, other)) / longest * (nested ? 0.5 : 1), name);
  }
  std::ranges::sort(ranked);
  ranked.erase(std::unique(ranked.begin(), ranked.end()), ranked.end());
  std::vector<std::string> nearest;
  for (std::size_t i = 0; i < std::min(most, ranked.size()); ++i) nearest.push_back(ranked[i].second);
  return nearest;
}

std::string suggestion(std::string_view wanted, std::span<const std::string> names, std::size_t most) {
  const std::vector<std::string> nearest = nearestNames(wanted, names, most);
  if (nearest.empty()) return {};
  const std::string others = joined(std::span(nearest).first(nearest.size() - 1));
  return "; did you mean " + (others.empty() ? "" : others + " or ") + nearest.back() + "?";
}

}  // namespace gestura::impl::inline core
