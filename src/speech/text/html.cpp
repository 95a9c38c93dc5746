#include "speech/text/html.hpp"

#include <algorithm>
#include <array>
#include <charconv>

#include "core/text.hpp"
#include "speech/text/syntax.hpp"

namespace gestura::impl::inline speech {
namespace {

/// What follows `name` in a table of names and values with a space before and after each.
std::string_view valueIn(std::string_view table, std::string_view name) {
  const std::vector<std::string_view> items = split(table, " ");
  for (std::size_t i = 0; i < items.size(); i += 2) {
    if (items[i] == name) return items[i + 1];
  }
  return {};
}

std::string_view attributeOf(std::string_view tag, std::string_view name) {
  const std::vector<std::string_view> parts = split(tag, " \t=\"'/>");
  const auto found = std::ranges::find(parts, name);
  return parts.end() - found > 1 ? found[1] : "";
}

std::string utf8Of(std::uint32_t code) {
  if (code < ' ' || code > 0x10FFFF || (code >= 0xD800 && code < 0xE000)) return " ";
  const int tails = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
  std::string bytes(1, static_cast<char>((tails > 0 ? 0xFF80 >> tails : 0) | code >> 6 * tails));
  for (int i = tails; i-- > 0;) bytes += static_cast<char>(0x80 | (code >> 6 * i & 0x3F));
  return bytes;
}

}  // namespace

std::string elementName(std::string_view tag) {
  tag.remove_prefix(tag.starts_with("</") ? 2 : 1);
  return lowered(tag.substr(0, tag.find_first_of(" \t\n/>")));
}

Element elementOf(std::string_view tag) {
  // In the order of Element, after Unknown.
  constexpr std::array<std::string_view, 6> kNames{
      " a span u code kbd small sub sup img font speak prosody say-as phoneme voice lang answer response ",
      " em emphasis strong b i ",
      " br p s div li ul ol hr h1 h2 h3 h4 h5 h6 table tr td th blockquote details summary ",
      " break pause ",
      " pre script style tool_call tool_use function_calls ",
      " think thinking thought thoughts reasoning reflection scratchpad analysis "};
  const std::string name = " " + elementName(tag) + " ";
  for (std::size_t i = 0; i < kNames.size(); ++i) {
    if (kNames[i].find(name) != std::string_view::npos) return static_cast<Element>(i + 1);
  }
  return Element::Unknown;
}

Seconds pauseOf(std::string_view time, std::string_view strength) {
  constexpr Seconds kUsual = 0.5;
  if (const std::optional<double> number = parseNumber(time.substr(0, time.find_first_of("ms"))))
    return time.ends_with("ms") ? *number / 1000 : *number;
  return parseNumber(valueIn("none 0 x-weak 0.1 weak 0.25 strong 0.75 x-strong 1.2", strength))
      .value_or(kUsual);
}

Seconds pauseOf(std::string_view tag) {
  return pauseOf(attributeOf(tag, "time"), attributeOf(tag, "strength"));
}

std::string entityText(std::string_view entity) {
  const std::string_view name = entity.substr(1, entity.size() - 2);
  if (name.starts_with('#')) {
    const bool isHex = isOneOf(name[1], "xX");
    std::uint32_t code = 0;
    std::from_chars(name.data() + (isHex ? 2 : 1), name.data() + name.size(), code, isHex ? 16 : 10);
    return utf8Of(code);
  }
  const std::string_view sign = valueIn(
      "amp & lt < gt > quot \" apos ' nbsp \t ndash – mdash — hellip … lsquo ‘ rsquo ’ ldquo “ rdquo ” laquo "
      "« "
      "raquo » deg ° euro € pound £ yen ¥ times × divide ÷ minus − plusmn ± le ≤ ge ≥ frac12 ½ frac14 ¼ "
      "frac34 ¾ "
      "copy © reg ® trade ™ rarr → middot · bull • szlig ß iexcl ¡ iquest ¿",
      name);
  if (!sign.empty()) return std::string(sign);
  const std::string_view accent =
      valueIn("grave \u0300 acute \u0301 circ \u0302 tilde \u0303 uml \u0308 ring \u030A cedil \u0327",
              name.substr(1));
  return accent.empty() ? std::string(entity) : name[0] + std::string(accent);
}

}  // namespace gestura::impl::inline speech
