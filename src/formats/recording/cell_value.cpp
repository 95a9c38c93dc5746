#include "formats/recording/cell_value.hpp"

#include <algorithm>
#include <map>

#include "core/text.hpp"

namespace gestura::impl::inline formats {

std::optional<double> groupedNumber(std::string_view word) {
  const std::size_t lead = word.find_first_not_of("-0123456789");
  if (lead == 0 || lead > (word.starts_with('-') ? 4U : 3U)) return std::nullopt;
  std::string plain(word.substr(0, lead));
  word.remove_prefix(lead);
  const std::string_view mark = word.starts_with("\xC2\xA0") ? word.substr(0, 2) : word.substr(0, 1);
  if (mark.size() == 1 && mark != "," && mark != ".") return std::nullopt;
  int marks = 0;
  for (; word.starts_with(mark) && word.size() >= mark.size() + 3;
       word.remove_prefix(mark.size() + 3), ++marks)
    plain += word.substr(mark.size(), 3);
  if (!word.empty()) {
    if (marks++ == 0 || word.starts_with(mark) || (word[0] != '.' && word[0] != ',')) return std::nullopt;
    plain.append(".").append(word.substr(1));
  }
  return marks > 1 || mark.size() > 1 ? parseNumber(plain) : std::nullopt;
}

std::optional<double> decimalOf(std::string_view word) {
  if (const std::optional<double> plain = parseNumber(word)) return plain;
  if (const std::optional<double> grouped = groupedNumber(word)) return grouped;
  std::string pointed(word);
  std::ranges::replace(pointed, ',', '.');
  return parseNumber(pointed);
}

std::optional<double> timeOfDay(std::string_view word) {
  word.remove_prefix(word.find('T') + 1);
  const std::vector<std::string_view> parts = split(word.substr(0, word.find_first_of("Z+-")), ":");
  if (parts.size() < 2 || parts.size() > 3) return std::nullopt;
  double seconds = 0;
  for (const std::string_view part : parts) {
    const std::optional<double> value = decimalOf(part);
    if (!value) return std::nullopt;
    seconds = 60 * seconds + *value;
  }
  return seconds;
}

std::optional<double> valueOf(std::string_view word) {
  if (const std::optional<double> number = decimalOf(word)) return number;
  static const std::map<std::string, double, std::less<>> kKnown{
      {"nottracked", 0}, {"inferred", 1}, {"tracked", 2},  {"low", 1},       {"medium", 2},
      {"high", 2},       {"", kBlank},    {"?", kBlank},   {"-", kBlank},    {"nan", kBlank},
      {"-nan", kBlank},  {"na", kBlank},  {"n/a", kBlank}, {"#n/a", kBlank}, {"null", kBlank},
      {"none", kBlank},  {"inf", kBlank}, {"-inf", kBlank}};
  const auto known = kKnown.find(lowered(word));
  return known != kKnown.end() ? known->second : timeOfDay(word);
}

}  // namespace gestura::impl::inline formats
