#include "voice/signs.hpp"

#include <algorithm>
#include <array>

#include "core/text.hpp"
#include "speech/text/syntax.hpp"
#include "speech/text/words.hpp"

namespace gestura::impl::inline voice {
namespace {

struct Sign {
  std::string_view written;
  std::string_view said;
};

/// Between any two words. A longer sign comes before one that it starts with.
constexpr auto kRelations = std::to_array<Sign>({{"<=", "is less than or equal to"},
                                                 {">=", "is greater than or equal to"},
                                                 {"≤", "is less than or equal to"},
                                                 {"≥", "is greater than or equal to"},
                                                 {"!=", "is not equal to"},
                                                 {"≠", "is not equal to"},
                                                 {"==", "equals"},
                                                 {"=", "equals"},
                                                 {"≈", "is about"},
                                                 {"×", "times"},
                                                 {"÷", "divided by"},
                                                 {"±", "plus or minus"},
                                                 {"−", "minus"},
                                                 {"→", "to"},
                                                 {"->", "to"},
                                                 {"@", "at"}});

/// Between two numbers or single letters.
constexpr auto kOperators = std::to_array<Sign>({{"*", "times"},
                                                 {"·", "times"},
                                                 {"/", "divided by"},
                                                 {"^", "to the power of"},
                                                 {"<", "is less than"},
                                                 {">", "is greater than"},
                                                 {"-", "minus"},
                                                 {"–", "to"},
                                                 {"~", "to"}});

/// Just before a number.
constexpr auto kPrefixes = std::to_array<Sign>({{"-", "minus"},
                                                {"−", "minus"},
                                                {"–", "minus"},
                                                {"±", "plus or minus"},
                                                {"~", "about"},
                                                {"≈", "about"},
                                                {"≤", "at most"},
                                                {"≥", "at least"},
                                                {"<", "less than"},
                                                {">", "more than"},
                                                {"#", "number"},
                                                {"№", "number"},
                                                {"№ ", "number"},
                                                {"§", "section"},
                                                {"§ ", "section"},
                                                {"√", "the square root of"},
                                                {".", "point"}});

/// After a number, and no part of its word.
constexpr auto kUnits = std::to_array<Sign>({{"℃", "degrees Celsius"},
                                             {"℉", "degrees Fahrenheit"},
                                             {"‰", "per thousand"},
                                             {"¢", "cents"},
                                             {"₹", "rupees"}});

/// Within a word.
constexpr auto kSymbols = std::to_array<Sign>({{"°C", "degrees Celsius"},
                                               {"°F", "degrees Fahrenheit"},
                                               {"°", "degrees"},
                                               {"%", "percent"},
                                               {"+", "plus"},
                                               {"&", "and"},
                                               {"@", "at"},
                                               {"²", "squared"},
                                               {"³", "cubed"},
                                               {"π", "pi"},
                                               {"km/h", "kilometers per hour"}});

constexpr auto kFractions = std::to_array<Sign>({{"½", "a half"},
                                                 {"1/2", "a half"},
                                                 {"⅓", "a third"},
                                                 {"1/3", "a third"},
                                                 {"⅔", "two thirds"},
                                                 {"2/3", "two thirds"},
                                                 {"¼", "a quarter"},
                                                 {"1/4", "a quarter"},
                                                 {"¾", "three quarters"},
                                                 {"3/4", "three quarters"},
                                                 {"⅕", "a fifth"},
                                                 {"⅛", "an eighth"},
                                                 {"1/8", "an eighth"},
                                                 {"⅜", "three eighths"},
                                                 {"⅝", "five eighths"},
                                                 {"⅞", "seven eighths"}});

/// Written before their number or after it, and said after it.
constexpr auto kCurrencies =
    std::to_array<Sign>({{"$", "dollars"}, {"€", "euros"}, {"£", "pounds"}, {"¥", "yen"}});

constexpr auto kMagnitudes = std::to_array<Sign>({{"k", "thousand"},
                                                  {"K", "thousand"},
                                                  {"M", "million"},
                                                  {"m", "million"},
                                                  {"bn", "billion"},
                                                  {"B", "billion"}});

const Sign* signAt(std::span<const Sign> signs, std::string_view text) {
  const auto found =
      std::ranges::find_if(signs, [&](const Sign& sign) { return text.starts_with(sign.written); });
  return found == signs.end() ? nullptr : &*found;
}

/// Empty unless the sign is the whole of `text`.
std::string_view saidFor(std::span<const Sign> signs, std::string_view text) {
  const auto found = std::ranges::find(signs, text, &Sign::written);
  return found == signs.end() ? "" : found->said;
}

bool isNumber(std::string_view text) {
  return !text.empty() && isDigit(text[0]) &&
         text.find_first_not_of("0123456789.,") == std::string_view::npos;
}

bool startsWithNumber(std::string_view word) {
  if (const Sign* currency = signAt(kCurrencies, word)) word.remove_prefix(currency->written.size());
  return !word.empty() && (isDigit(word[0]) || signAt(kFractions, word) != nullptr);
}

bool isOperand(std::string_view word) {
  return startsWithNumber(word) || (word.size() == 1 && isLetter(word[0]) && word != "I");
}

bool isMagnitude(std::string_view word) {
  return word == "thousand" || word == "million" || word == "billion" || word == "trillion";
}

/// For the signs in the `gap` between two words, the first of which may be empty.
std::string saidBetween(std::string_view before, std::string_view gap, std::string_view word,
                        bool isEquation) {
  const auto saidAsOperator = [&](std::string_view signs) -> std::string_view {
    signs = trimmed(signs.substr(std::min(signs.find_first_not_of(") "), signs.size())));
    signs = signs.substr(0, signs.find_last_not_of("( ") + 1);
    if (before.empty() || gap.find('\n') != std::string_view::npos) return "";
    if (const std::string_view relation = saidFor(kRelations, signs); !relation.empty()) return relation;
    if (signs == "<" || signs == ">") {
      if (isOperand(before) || startsWithNumber(word)) return saidFor(kOperators, signs);
    }
    if (!isOperand(before) || !isOperand(word)) return "";
    if (signs == "-" || signs == "–") return isEquation ? "minus" : "to";
    return saidFor(kOperators, signs);
  };
  for (const Sign& prefix : kPrefixes) {
    if (!startsWithNumber(word) || !gap.ends_with(prefix.written)) continue;
    const std::string_view rest = gap.substr(0, gap.size() - prefix.written.size());
    // It is no prefix in "10–20", "so...5" or "I <3 you".
    const bool standsAlone =
        rest.empty() ? before.empty() : isOneOf(rest.back(), " \n(=:*/^\"") || rest.ends_with("“");
    const bool isHeart = prefix.written == "<" && word == "3" && (before.empty() || before == "I");
    if (isHeart) return "";
    if (standsAlone) return std::string(saidAsOperator(rest)) + " " + std::string(prefix.said);
  }
  return std::string(saidAsOperator(gap));
}

/// "10-20", as opposed to a date or a telephone number.
std::size_t rangeDashIn(std::string_view word) {
  const std::size_t dash = word.find('-');
  if (dash == word.npos || word.find('-', dash + 1) != word.npos) return word.npos;
  const std::string_view low = word.substr(0, dash);
  const std::string_view high = word.substr(dash + 1);
  const bool isTelephone = low.size() == 3 && high.size() == 4 && isNumber(low) && !high.ends_with("00");
  return startsWithNumber(low) && startsWithNumber(high) && !isTelephone ? dash : word.npos;
}

/// With spaces between the things that are said.
std::string saidWithin(std::string_view word, bool isEquation) {
  if (const std::size_t dash = rangeDashIn(word); dash != word.npos)
    return saidWithin(word.substr(0, dash), false) + (isEquation ? " minus " : " to ") +
           saidWithin(word.substr(dash + 1), false);
  if (const std::string_view fraction = saidFor(kFractions, word); !fraction.empty())
    return std::string(fraction);
  std::string said;
  std::string_view unit;
  for (std::string_view rest = word; !rest.empty();) {
    const Sign* sign = signAt(kSymbols, rest);
    if (const Sign* fraction = isAscii(rest[0]) ? nullptr : signAt(kFractions, rest)) {
      if (!said.empty() && isDigit(said.back())) said += " and";
      sign = fraction;
    }
    if (const Sign* currency = signAt(kCurrencies, rest)) {
      if (currency->written == "$" && said.empty() && isNumber(rest.substr(1))) return std::string(word);
      unit = currency->said;
      rest.remove_prefix(currency->written.size());
    } else if (sign != nullptr) {
      said.append(" ").append(sign->said).append(" ");
      rest.remove_prefix(sign->written.size());
    } else if (const std::string_view size = saidFor(kMagnitudes, rest); !size.empty() && !unit.empty()) {
      said.append(" ").append(size);
      break;
    } else {
      said += rest[0];
      rest.remove_prefix(1);
    }
  }
  if (said == "1" && unit.ends_with('s')) unit.remove_suffix(1);
  return said.append(" ").append(unit);
}

/// Whether an "=" follows within the same few words.
bool isInEquation(std::string_view text, const Word& word) {
  const std::string_view rest = text.substr(word.offset, 24);
  const std::size_t end = rest.find_first_not_of("0123456789.+-*/()x ");
  return end != rest.npos && rest[end] == '=';
}

}  // namespace

std::vector<std::string> spokenForm(std::string_view text, std::span<const Word> words, std::size_t index) {
  const std::string_view word = words[index].text;
  const std::string_view before = index > 0 ? std::string_view(words[index - 1].text) : "";
  const std::string_view gap = index > 0 ? gapAfter(text, words, index - 1) : text.substr(0, words[0].offset);
  const std::string_view next = index + 1 < words.size() && gapAfter(text, words, index) == " "
                                    ? std::string_view(words[index + 1].text)
                                    : "";
  const bool isEquation = isInEquation(text, words[index]);

  std::string said = saidBetween(before, gap, word, isEquation) + " ";
  if (gap == " " && isNumber(before) && !saidFor(kFractions, word).empty()) said += "and ";
  // "$5 million" is five million dollars.
  const Sign* own = isMagnitude(next) && startsWithNumber(word) ? signAt(kCurrencies, word) : nullptr;
  const Sign* carried =
      gap == " " && isMagnitude(word) && startsWithNumber(before) ? signAt(kCurrencies, before) : nullptr;
  if (word == "x" && gap == " " && isNumber(before) && isNumber(next)) {
    said += "times";
  } else {
    said += saidWithin(word.substr(own != nullptr ? own->written.size() : 0), isEquation);
  }
  if (startsWithNumber(word) && carried == nullptr)
    carried = signAt(kUnits, trimmed(gapAfter(text, words, index)));
  if (carried != nullptr) said.append(" ").append(carried->said);
  const std::vector<std::string_view> parts = split(said, " ");
  return {parts.begin(), parts.end()};
}

}  // namespace gestura::impl::inline voice
