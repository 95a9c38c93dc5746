#include "speech/text/words.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "core/text.hpp"

namespace gestura::impl::inline speech {
namespace {

bool isDigit(char32_t code) { return code >= '0' && code <= '9'; }

/// Marks, small kana, and Thai and Lao vowels that belong to the character before them.
bool isAttached(char32_t code) {
  constexpr std::u32string_view kLetters = U"ぁぃぅぇぉっゃゅょァィゥェォッャュョーะาำๅๆະາຳ";
  return code >= 0x80 && (classOf(code) == CharacterClass::Mark || kLetters.find(code) != kLetters.npos);
}

/// Whether `mark` is part of a word when it stands between these two, as in "don't" and "1,200".
bool joins(char32_t before, char32_t mark, char32_t after) {
  if (!isSpoken(after) || isUnspaced(before) || isUnspaced(after)) return false;
  if (mark == ',' || mark == ':') return isDigit(before) && isDigit(after);
  return std::u32string_view(U"'’-./@\u00AD\u200C\u200D").find(mark) != std::u32string_view::npos;
}

bool containsAny(std::string_view text, std::initializer_list<std::string_view> marks) {
  return std::ranges::any_of(marks, [&](std::string_view mark) { return text.find(mark) != text.npos; });
}

bool isAbbreviation(std::string_view word) {
  constexpr std::array<std::string_view, 17> kShort{"mr",  "mrs", "ms",  "dr",  "prof",   "st",
                                                    "mt",  "vs",  "e.g", "i.e", "approx", "fig",
                                                    "sra", "sr",  "z.b", "bzw", "u.s"};
  const bool initial = word.size() == 1 && word[0] >= 'A' && word[0] <= 'Z' && word[0] != 'I';
  return initial || std::ranges::find(kShort, lowered(word)) != kShort.end();
}

/// `list` has a space before and after each word.
bool isListed(std::string_view list, std::string_view word) {
  return list.find(" " + lowered(word) + " ") != std::string_view::npos;
}

/// After "3 p.m.", "Then" does, but not "on", "Monday" or "EST".
bool opensSentence(std::string_view word) {
  const auto isCapital = [&](std::size_t at) {
    return at < word.size() && word[at] >= 'A' && word[at] <= 'Z';
  };
  return isCapital(0) && !isCapital(1) &&
         !isListed(
             " monday tuesday wednesday thursday friday saturday sunday january february march april june "
             "july "
             "august september october november december eastern central mountain pacific ",
             word);
}

constexpr Seconds kPauseStep = 0.05;

}  // namespace

bool isSpoken(char32_t code) {
  return classOf(code) != CharacterClass::Other ||
         std::u32string_view(U"$%&+£¥€°").find(code) != std::u32string_view::npos;
}

bool isUnspaced(char32_t code) {
  // By block, since utf8proc knows no scripts: Thai and Lao, Burmese, Khmer, kana and Han.
  const auto in = [&](char32_t first, char32_t last) { return code >= first && code <= last; };
  return (in(0xE00, 0xEFF) || in(0x1000, 0x109F) || in(0x1780, 0x17FF) || in(0x3005, 0x30FF) ||
          in(0x3400, 0x9FFF) || in(0xF900, 0xFAFF) || in(0x20000, 0x3FFFF)) &&
         isSpoken(code);
}

std::vector<Word> splitWords(std::string_view text) {
  std::vector<Word> words;
  for (std::size_t at = 0; at < text.size();) {
    const std::size_t first = at;
    CodePoint last = codePointAt(text, at);
    at += last.size;
    if (!isSpoken(last.code)) continue;
    while (at < text.size()) {
      const CodePoint next = codePointAt(text, at);
      const std::size_t beyond = at + next.size;
      const bool continues =
          isSpoken(next.code)
              ? isAttached(next.code) || !(isUnspaced(last.code) || isUnspaced(next.code))
              : beyond < text.size() && joins(last.code, next.code, codePointAt(text, beyond).code);
      if (!continues) break;
      last = next;
      at = beyond;
    }
    words.push_back({std::string(text.substr(first, at - first)), first});
  }
  return words;
}

std::string_view gapAfter(std::string_view text, std::span<const Word> words, std::size_t index) {
  const std::size_t first = words[index].offset + words[index].text.size();
  return text.substr(first, (index + 1 < words.size() ? words[index + 1].offset : text.size()) - first);
}

bool asksQuestion(std::string_view gap) { return containsAny(gap, {"?", "？", "؟", "\u037E"}); }

std::string pauseMarks(Seconds length) {
  constexpr Seconds kLongest = 10;
  std::string marks;
  for (long i = std::lround(std::clamp(length, 0.0, kLongest) / kPauseStep); i > 0; --i) marks += kPauseMark;
  return marks;
}

Seconds pauseIn(std::string_view gap) {
  int marks = 0;
  for (std::size_t at = gap.find(kPauseMark); at != gap.npos; at = gap.find(kPauseMark, at + 1)) ++marks;
  return marks * kPauseStep;
}

bool mayEndSentence(std::string_view word) {
  word.remove_prefix(std::min(word.find_first_not_of("0123456789:"), word.size()));
  return isListed(
      " a.m p.m etc inc ltd co corp jr ph.d u.k jan feb apr aug sep sept oct nov dec oz lb lbs ft tsp "
      "tbsp ca usw d.h ",
      word);
}

Break breakIn(std::string_view gap, std::string_view word, std::string_view next) {
  if (gap.starts_with('.') && (isAbbreviation(word) || (mayEndSentence(word) && !opensSentence(next))))
    gap.remove_prefix(1);
  if (gap == "–" && !word.empty() && isDigit(char32_t(word.back()))) return Break::None;  // As in "10–20".
  if (containsAny(gap, {"...", "…"}) && !asksQuestion(gap) && gap.find('\n') == gap.npos)
    return Break::Clause;
  const bool stop = containsAny(gap, {"!", "。", "！", "．", "।", "۔", "։", "።"}) ||
                    (gap.find('.') != gap.npos && gap.find(',') == gap.npos);
  const bool newBlock = std::ranges::count(gap, '\n') > 1 || containsAny(gap, {"\n-", "\n*", "\n•"});
  if (stop || newBlock || asksQuestion(gap)) return Break::Sentence;
  const bool pause = containsAny(
      gap, {",", ";", ":", "(", ")", " - ", "--", "–", "—", "、", "，", "；", "：", "،", kPauseMark});
  return pause ? Break::Clause : Break::None;
}

Break breakAfter(std::string_view text, std::span<const Word> words, std::size_t index) {
  if (index + 1 == words.size()) return Break::Sentence;
  return breakIn(gapAfter(text, words, index), words[index].text, words[index + 1].text);
}

}  // namespace gestura::impl::inline speech
