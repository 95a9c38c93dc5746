#include "speech/timing/align.hpp"

#include <algorithm>

#include "core/text.hpp"
#include "speech/text/spelling.hpp"
#include "speech/text/words.hpp"
#include "speech/timing/estimate.hpp"
#include "speech/timing/match_letters.hpp"
#include "speech/visemes.hpp"

namespace gestura::impl::inline speech {
namespace {

void addLetters(std::string_view word, std::vector<Letter>& letters) {
  const std::string sound = romanised(word);
  for (std::size_t i = 0; i < sound.size(); ++i) letters.push_back({sound[i], i == 0, i + 1 == sound.size()});
}

/// Joins timings by the character into words, since "4" and "2" do not sound like "42".
Timings inWords(const Timings& timings) {
  const auto isCharacter = [](const TimedText& t) {
    return t.text.empty() || codePointAt(t.text, 0).size == t.text.size();
  };
  const bool spaced = std::ranges::any_of(timings, [](const TimedText& t) { return t.text == " "; });
  if (!spaced || !std::ranges::all_of(timings, isCharacter)) return timings;
  std::string text;
  std::vector<const TimedText*> sources;  // By byte.
  for (const TimedText& timed : timings) {
    text += timed.text;
    sources.resize(text.size(), &timed);
  }
  Timings words;
  for (const Word& word : splitWords(text))
    words.push_back(
        {word.text, sources[word.offset]->start, sources[word.offset + word.text.size() - 1]->end});
  return words;
}

/// The letters of all the timings, each with an even share of its own timing's length.
struct Heard {
  std::vector<Letter> letters;
  std::vector<Seconds> starts;
  std::vector<Seconds> ends;

  explicit Heard(const Timings& timings) {
    for (const TimedText& timed : inWords(timings)) {
      const std::size_t first = letters.size();
      for (const Word& word : splitWords(timed.text)) addLetters(word.text, letters);
      const auto count = static_cast<double>(letters.size() - first);
      for (std::size_t i = 0; first + i < letters.size(); ++i) {
        starts.push_back(std::lerp(timed.start, timed.end, static_cast<double>(i) / count));
        ends.push_back(std::lerp(timed.start, timed.end, static_cast<double>(i + 1) / count));
      }
    }
  }
};

/// A word of the text, and the heard letters that it takes.
struct Claim {
  std::size_t word;
  std::size_t first;
  std::size_t last;
  double missing;  ///< The share of its letters after the last that was heard.
};

std::vector<Claim> claimsOf(const std::vector<Letter>& script, const std::vector<int>& matches,
                            const Heard& heard) {
  std::vector<Claim> claims;
  std::size_t word = 0;
  for (std::size_t begin = 0, end = 1; end <= script.size(); ++end) {
    if (!script[end - 1].last) continue;
    std::vector<std::size_t> found;
    for (std::size_t i = begin; i < end; ++i) {
      if (matches[i] != kUnmatched) found.push_back(i);
    }
    const bool cutShort = !found.empty() && matches[found.back()] + 1 == std::ssize(heard.letters);
    if (4 * found.size() >= end - begin || cutShort) {
      claims.push_back(
          {word, static_cast<std::size_t>(matches[found.front()]),
           static_cast<std::size_t>(matches[found.back()]),
           cutShort ? static_cast<double>(end - 1 - found.back()) / static_cast<double>(end - begin) : 0});
    }
    begin = end;
    ++word;
  }
  // A word takes the rest of the heard words that it touches, as far as its neighbours leave them.
  for (std::size_t i = 0; i < claims.size(); ++i) {
    Claim& claim = claims[i];
    const std::size_t low = i > 0 ? claims[i - 1].last + 1 : 0;
    const std::size_t high = i + 1 < claims.size() ? claims[i + 1].first : heard.letters.size();
    while (claim.first > low && !heard.letters[claim.first].first) --claim.first;
    while (claim.last + 1 < high && !heard.letters[claim.last].last) ++claim.last;
  }
  return claims;
}

/// Without the visemes, and with the words of `text` in place of their numbers.
Timings textsIn(const Timings& timings, std::string_view text) {
  Timings texts;
  std::ranges::copy_if(timings, std::back_inserter(texts),
                       [](const TimedText& timed) { return !timed.viseme; });
  if (texts.empty() || texts[0].wordNumber < 0) return texts;
  const std::vector<std::string_view> words = split(text);
  const int first = texts[0].wordNumber == 1 && texts.back().wordNumber >= std::ssize(words) ? 1 : 0;
  for (std::size_t i = 0; i < texts.size(); ++i) {
    const int index = texts[i].wordNumber - first;
    if (index < 0 || index >= std::ssize(words)) continue;
    texts[i].text = words[index];
    texts[i].end = texts[i].start + longestLength(words[index]);
    if (i + 1 < texts.size()) texts[i].end = std::clamp(texts[i + 1].start, texts[i].start, texts[i].end);
  }
  return texts;
}

/// While they are `partial`, spelling takes over after the last.
void takeVisemes(const Timings& timings, bool partial, Utterance& utterance) {
  std::vector<VisemeSpan> given;
  Seconds end = -1;
  for (const TimedText& timed : timings) {
    if (!timed.viseme) continue;
    const Seconds start = std::max({timed.start, end, 0.0});
    end = std::max(timed.end, start);
    if (*timed.viseme != Viseme::Sil) given.push_back({*timed.viseme, start, end});
  }
  if (given.empty()) return;
  for (const VisemeSpan& spelled : utterance.visemes) {
    if (partial && spelled.start >= end) given.push_back(spelled);
  }
  utterance.duration = std::max(utterance.duration, given.back().end);
  utterance.visemes = std::move(given);
  utterance.hasGivenVisemes = true;
}

Alignment alignWords(std::string_view text, const Timings& timings, bool partial) {
  const std::vector<Word> estimated = estimateWords(text);
  std::vector<Letter> script;
  for (const Word& word : estimated) addLetters(word.text, script);
  const Heard heard(timings);
  const std::vector<int> matches = matchLetters(script, heard.letters);
  const std::vector<Claim> claims = claimsOf(script, matches, heard);
  std::vector<Word> words = estimated;
  if (claims.empty()) return {utteranceOf(std::move(words))};

  // The pace starts out as the estimate's own, which counts for as much as a second of speech.
  Seconds heardLength = 1;
  Seconds estimatedLength = 1;
  for (const Claim& claim : claims) {
    Word& word = words[claim.word];
    const Seconds length = word.end - word.start;
    word.start = heard.starts[claim.first];
    word.end = heard.ends[claim.last] + (partial ? claim.missing * length : 0);
    heardLength += word.end - word.start;
    estimatedLength += length;
  }
  const double pace = std::clamp(heardLength / estimatedLength, 0.5, 2.0);

  std::size_t first = 0;  // Of a run of words that were not heard.
  for (const Claim& claim : claims) {
    const Seconds end = words[claim.word].start;
    const Seconds natural = pace * (estimated[claim.word].start - estimated[first].start);
    const Seconds start = std::max(first > 0 ? words[first - 1].end : 0, end - 1.5 * natural);
    spreadWords(std::span(words).subspan(first, claim.word - first), start, end);
    first = claim.word + 1;
  }
  if (first < words.size()) {
    const auto after = [&](Seconds time) {
      return words[first - 1].end + pace * (time - estimated[first - 1].end);
    };
    spreadWords(std::span(words).subspan(first), after(estimated[first].start), after(estimated.back().end));
  }

  std::size_t same = 0;
  for (std::size_t i = 0; i < script.size(); ++i)
    same += matches[i] != kUnmatched && heard.letters[matches[i]].sound == script[i].sound ? 1 : 0;
  return {utteranceOf(std::move(words)), static_cast<float>(same) / static_cast<float>(script.size()),
          static_cast<float>(same) / static_cast<float>(heard.letters.size()), first};
}

}  // namespace

/// Never inlined, so that bindings/wasm/split.mjs can set it aside.
[[gnu::noinline, gnu::used]] std::string textOf(const Timings& timings) {
  const bool isSpaced =
      std::ranges::any_of(timings, [](const TimedText& timed) { return timed.text == " "; });
  std::string text;
  for (const TimedText& timed : timings) {
    if (!timed.text.empty())
      (text += isSpaced ? std::string_view(timed.text) : trimmed(timed.text)) += isSpaced ? "" : " ";
  }
  std::erase_if(text, [](char c) { return c == '[' || c == ']'; });  // They are no tags.
  return text;
}

bool areCoarse(const Timings& timings) {
  return std::ranges::any_of(timings, [](const TimedText& timed) {
    return timed.end > timed.start + 0.8 && splitWords(timed.text).size() > 2 &&
           trimmed(timed.text).find(' ') != std::string_view::npos;
  });
}

/// Never inlined, so that bindings/wasm/split.mjs can set it aside.
[[gnu::noinline, gnu::used]] Alignment alignText(std::string_view text, const Timings& timings,
                                                 bool partial) {
  Alignment alignment = alignWords(text, textsIn(timings, text), partial);
  takeVisemes(timings, partial, alignment.utterance);
  return alignment;
}

}  // namespace gestura::impl::inline speech
