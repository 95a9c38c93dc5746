#include "speech/text/words.hpp"

#include <algorithm>
#include <array>
#include <bit>

#include "core/text.hpp"

namespace gestura::impl::inline speech {
namespace {

struct Range {
  char32_t first;
  char32_t last;
};

bool within(char32_t code, std::initializer_list<Range> ranges) {
  return std::ranges::any_of(ranges, [&](Range range) { return code >= range.first && code <= range.last; });
}

bool isDigit(char32_t code) { return code >= '0' && code <= '9'; }

/// Accents, small kana and Thai vowel signs, which belong to the character before them.
bool isAttached(char32_t code) {
  return within(code, {{0x300, 0x36F},
                       {0xE30, 0xE3A},
                       {0xE45, 0xE4E},
                       {0xEB0, 0xEBC},
                       {0xEC8, 0xECD},
                       {0x102B, 0x103E},
                       {0x17B6, 0x17D3},
                       {0x3099, 0x309A}}) ||
         std::u32string_view(U"ぁぃぅぇぉっゃゅょァィゥェォッャュョー").find(code) !=
             std::u32string_view::npos;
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

}  // namespace

CodePoint codePointAt(std::string_view text, std::size_t offset) {
  const auto lead = static_cast<unsigned char>(text[offset]);
  const auto size = static_cast<std::size_t>(std::countl_one(lead));
  if (size == 0) return {lead};
  if (size == 1 || size > 4 || offset + size > text.size()) return {kReplacement};
  char32_t code = lead & (0x7FU >> size);
  for (const char byte : text.substr(offset + 1, size - 1)) {
    if ((byte & 0xC0) != 0x80) return {kReplacement};
    code = code << 6 | (byte & 0x3F);
  }
  constexpr std::array<char32_t, 5> kLeastOfSize{0, 0, 0x80, 0x800, 0x10000};
  const bool isSurrogate = code >= 0xD800 && code <= 0xDFFF;
  if (code < kLeastOfSize[size] || code > 0x10FFFF || isSurrogate) return {kReplacement};
  return {code, size};
}

bool isSpoken(char32_t code) {
  if (code < 0x80) return within(code, {{'a', 'z'}, {'A', 'Z'}, {'0', '9'}, {'$', '&'}, {'+', '+'}});
  if (std::u32string_view(U"£¥€°々").find(code) != std::u32string_view::npos) return true;
  // The blocks of punctuation, symbols and emoji, and the stops of other scripts.
  return !within(
      code, {{0x80, 0xBF},     {0xD7, 0xD7},       {0xF7, 0xF7},       {0x37E, 0x37E},   {0x589, 0x589},
             {0x60C, 0x60C},   {0x61B, 0x61F},     {0x6D4, 0x6D4},     {0x964, 0x965},   {0x1361, 0x1368},
             {0x2000, 0x2BFF}, {0x2E00, 0x2E7F},   {0x3000, 0x303F},   {0x30FB, 0x30FB}, {0xE000, 0xF8FF},
             {0xFE00, 0xFE6F}, {0xFEFF, 0xFF0F},   {0xFF1A, 0xFF20},   {0xFF3B, 0xFF40}, {0xFF5B, 0xFF65},
             {0xFFF0, 0xFFFF}, {0x1F000, 0x1FBFF}, {0xE0000, 0x1FFFFF}});
}

bool isUnspaced(char32_t code) {
  return code >= 0xE00 && within(code, {{0xE00, 0xEFF},
                                        {0x1000, 0x109F},
                                        {0x1780, 0x17FF},
                                        {0x3005, 0x3005},
                                        {0x3041, 0x30FA},
                                        {0x30FC, 0x30FF},
                                        {0x3400, 0x9FFF},
                                        {0xF900, 0xFAFF},
                                        {0x20000, 0x3FFFF}});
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

Break breakIn(std::string_view gap, std::string_view word) {
  if (gap.starts_with('.') && isAbbreviation(word)) gap.remove_prefix(1);
  if (containsAny(gap, {"...", "…"}) && !asksQuestion(gap) && gap.find('\n') == gap.npos)
    return Break::Clause;
  const bool stop = containsAny(gap, {"!", "。", "！", "．", "।", "۔", "։", "።"}) ||
                    (gap.find('.') != gap.npos && gap.find(',') == gap.npos);
  const bool newBlock = std::ranges::count(gap, '\n') > 1 || containsAny(gap, {"\n-", "\n*", "\n•"});
  if (stop || newBlock || asksQuestion(gap)) return Break::Sentence;
  const bool pause =
      containsAny(gap, {",", ";", ":", "(", ")", " - ", "--", "–", "—", "、", "，", "；", "：", "،"});
  return pause ? Break::Clause : Break::None;
}

Break breakAfter(std::string_view text, std::span<const Word> words, std::size_t index) {
  if (index + 1 == words.size()) return Break::Sentence;
  return breakIn(gapAfter(text, words, index), words[index].text);
}

}  // namespace gestura::impl::inline speech
