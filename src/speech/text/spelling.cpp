#include "speech/text/spelling.hpp"

#include <array>
#include <optional>

#include "core/random.hpp"
#include "core/text.hpp"
#include "speech/text/words.hpp"

namespace gestura::impl::inline speech {
namespace {

/// An entry of a table that has a space after each, and "-" for silence.
std::string_view entry(std::string_view table, std::size_t index) {
  for (; index > 0; --index) table.remove_prefix(table.find(' ') + 1);
  table = table.substr(0, table.find(' '));
  return table == "-" ? "" : table;
}

/// Sounds in the order of Unicode, from `first` to `last`.
struct Script {
  char32_t first;
  char32_t last;
  std::string_view sounds;
};

constexpr std::string_view kGreek = "a v g d e z i th i k l m n x o p r s s t i f k ps o";
constexpr std::string_view kCyrillic =
    "a b v g d e zh z i y k l m n o p r s t u f h ts ch sh sh - i - e yu ya";
constexpr std::string_view kMoreCyrillic = "e yo j g ye z i yi y l n ch k i w j";
constexpr std::array kAlphabets{
    Script{0x300, 0x36F, "-"},           Script{0x391, 0x3A9, kGreek},    Script{0x3B1, 0x3C9, kGreek},
    Script{0x400, 0x40F, kMoreCyrillic}, Script{0x410, 0x42F, kCyrillic}, Script{0x430, 0x44F, kCyrillic},
    Script{0x450, 0x45F, kMoreCyrillic},
};

constexpr std::string_view kKana =
    "a a i i u u e e o o ka ga ki gi ku gu ke ge ko go sa za shi ji su zu se ze so zo ta da chi ji - tsu zu "
    "te de to do na ni nu ne no ha ba pa hi bi pi fu bu pu he be pe ho bo po ma mi mu me mo ya ya yu yu yo "
    "yo ra ri ru re ro wa wa i e o n vu ka ke";

/// Scripts that leave most vowels unwritten get an "a" after each consonant.
constexpr std::array kOtherScripts{
    Script{0x591, 0x5C7, "-"},
    Script{0x5D0, 0x5EA, "a ba ga da a o za ha ta i k ka la m ma n na sa a f pa ts tsa ka ra sha ta"},
    Script{0x621, 0x64A,
           "a a a u i i a ba a ta tha ja ha ka da tha ra za sa sha sa da ta za a ga ka ka i i i - fa ka ka "
           "la ma na ha u a i"},
    Script{0x64B, 0x65F, "-"},
    Script{0xE01, 0xE4E,
           "k k k k k k n ch ch ch s ch y d t t t t n d t t t t n b p p f p f p m y r ru l lu w s s s h l o "
           "h - a a a am i i u u u u - - - - - - e e o ai ai -"},
    Script{0x3041, 0x3096, kKana},
    Script{0x30A1, 0x30F6, kKana},
    Script{0x30FC, 0x30FC, "-"},
};

/// The scripts of India, from Devanagari to Malayalam, share one order within blocks of 128.
constexpr std::string_view kIndic =
    "- n n - a a a i i u u ri li e e e ai o o o au ka ka ga ga na cha cha ja ja na ta ta da da na ta ta da "
    "da na na pa pa ba ba ma ya ra ra la la la va sha sha sa ha - - - - a i i u u ri ri e e e ai o o o au -";

/// A table that is shorter than its range repeats its last entry.
std::optional<std::string_view> soundIn(std::span<const Script> scripts, char32_t code) {
  for (const Script& script : scripts) {
    if (code >= script.first && code <= script.last) return entry(script.sounds, code - script.first);
  }
  return std::nullopt;
}

std::optional<std::string_view> latinOf(char32_t code) {
  if (const auto known = soundIn(kAlphabets, code)) return known;
  // After the plain letters come those that Unicode does not take apart.
  constexpr std::u32string_view kLetters = U"abcdefghijklmnopqrstuvwxyzæðøþßđħıĸłŋœŧÆÐØÞĐĦŁŊŒŦ’";
  constexpr std::string_view kSounds =
      "a b c d e f g h i j k l m n o p q r s t u v w x y z ae th o th ss d h i k l n o t ae th o th d h l n "
      "o t '";
  const char32_t base = classOf(code) == CharacterClass::LetterOrNumber ? baseOf(code) : code;
  const std::size_t index = kLetters.find(base >= 'A' && base <= 'Z' ? base - 'A' + 'a' : base);
  return index != kLetters.npos ? entry(kSounds, index) : soundIn(kAlphabets, base);
}

void addHangul(char32_t code, std::string& sound) {
  const std::size_t index = code - 0xAC00;
  sound += entry("g k n d t r m b p s s - j j ch k t p h", index / 588);
  sound += entry("a e ya ye o e yo ye o wa we we yo u wo we wi yu u i i", index / 28 % 21);
  sound += entry("- k k k n n n t l k m l l l p l m p p t t n t t k t p t", index % 28);
}

void addIndic(char32_t code, std::string& sound) {
  const std::size_t index = code % 128;
  const bool replacesVowel = index >= 0x3E && index <= 0x4D;
  if (replacesVowel && sound.ends_with('a')) sound.pop_back();
  sound += entry(kIndic, index);
}

void addSound(char32_t code, std::string& sound) {
  if (const auto known = soundIn(kOtherScripts, code)) {
    sound += *known;
  } else if (code >= 0xAC00 && code <= 0xD7A3) {
    addHangul(code, sound);
  } else if (code >= 0x900 && code <= 0xD7F) {
    addIndic(code, sound);
  } else if (isSpoken(code)) {
    // No p, b or m, since lips that close on the wrong sound are what people notice.
    Random random(code);
    sound += "dgjklnrstz"[random.below(10)];
    sound += "aeiou"[random.below(5)];
  }
}

std::string numberName(std::uint64_t number) {
  constexpr std::string_view kUnits =
      "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
      "seventeen eighteen nineteen";
  if (number < 20) return std::string(entry(kUnits, number));
  const auto rest = [&](std::uint64_t unit) { return number % unit > 0 ? numberName(number % unit) : ""; };
  if (number < 100) {
    return std::string(entry("- - twenty thirty forty fifty sixty seventy eighty ninety", number / 10)) +
           rest(10);
  }
  const auto counted = [&](std::uint64_t unit, const char* name) {
    return numberName(number / unit) + name + rest(unit);
  };
  if (number < 1000) return counted(100, "hundred");
  return number < 1'000'000 ? counted(1000, "thousand") : counted(1'000'000, "million");
}

/// Reads up to nine digits, and any commas between them.
std::uint64_t takeNumber(std::string_view text, std::size_t& at) {
  std::uint64_t number = 0;
  for (; at < text.size() && number < 100'000'000; ++at) {
    if (isDigit(text[at])) {
      number = number * 10 + (text[at] - '0');
    } else if (text[at] != ',') {
      break;
    }
  }
  return number;
}

}  // namespace

std::string folded(std::string_view word) {
  std::string result;
  for (std::size_t at = 0; at < word.size();) {
    const auto [code, size] = codePointAt(word, at);
    result += code < 0x80 ? word.substr(at, 1) : latinOf(code).value_or(word.substr(at, size));
    at += size;
  }
  return lowered(result);
}

std::string wordKey(std::string_view word) { return folded(nameKey(word)); }

std::string romanised(std::string_view word) {
  const std::string text = folded(word);
  std::string sound;
  std::string_view unit;  // Written before its number, and said after it.
  for (std::size_t at = 0; at < text.size();) {
    if (isDigit(text[at])) {
      sound += numberName(takeNumber(text, at));
      if (at + 1 < text.size() && text[at] == '.' && isDigit(text[at + 1])) sound += "point";
      continue;
    }
    const auto [code, size] = codePointAt(text, at);
    const std::size_t symbol = std::u32string_view(U"$€£¥%°&+").find(code);
    if (code >= 'a' && code <= 'z') {
      sound += static_cast<char>(code);
    } else if (symbol != std::u32string_view::npos) {
      const std::string_view name = entry("dollars euros pounds yen percent degrees and plus", symbol);
      if (symbol < 4) {
        unit = name;
      } else {
        sound += name;
      }
    } else {
      addSound(code, sound);
    }
    at += size;
  }
  sound += unit;
  return sound.empty() ? "a" : sound;
}

}  // namespace gestura::impl::inline speech
