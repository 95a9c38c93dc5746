#include "speaker/prosody.hpp"

#include "core/random.hpp"

namespace gestura::impl::inline speaker {
namespace {

constexpr Seconds kPause = 0.2;
constexpr Seconds kLongestPhrase = 2.6;

bool hasAny(std::string_view text, std::initializer_list<std::string_view> marks) {
  return std::ranges::any_of(
      marks, [&](std::string_view mark) { return text.find(mark) != std::string_view::npos; });
}

/// What stands between a word and the next.
std::string_view after(std::string_view text, std::span<const Word> words, std::size_t i) {
  const std::size_t from = std::min(words[i].offset + words[i].text.size(), text.size());
  const std::size_t to = i + 1 < words.size() ? words[i + 1].offset : text.size();
  return text.substr(from, std::max(from, to) - from);
}

/// Words that carry the meaning are longer than their neighbours, to hear and to read.
float stressOf(const Word& word, Seconds usual) {
  return 0.55F * easeBetween(0.6 * usual, 1.7 * usual, word.end - word.start) +
         0.3F * easeBetween(2, 8, static_cast<double>(word.text.size()));
}

void addAccents(std::span<const Word> words, Seconds usual, float onLast, Phrase& phrase) {
  for (const Word& word : words) {
    const Accent accent{static_cast<float>(word.start + std::min(0.3 * (word.end - word.start), 0.14)),
                        saturate(stressOf(word, usual) + (&word == &words.back() ? onLast : 0))};
    if (accent.strength >= 0.16F) phrase.add(accent);
  }
}

/// Puts the accents that were heard in place of those that were guessed.
void takeHeard(const Prosody& heard, Prosody& written) {
  for (Phrase& phrase : written) {
    phrase.accents.clear();
    phrase.isHeard = true;
  }
  for (const Phrase& tune : heard) {
    for (const Accent& accent : tune.accents) {
      const auto phrase = std::ranges::upper_bound(written, accent.time, {}, &Phrase::end);
      if (phrase != written.end() && phrase->start <= accent.time) phrase->add(accent);
    }
    const auto last = std::ranges::upper_bound(written, tune.end - 0.15F, {}, &Phrase::end);
    if (tune.isQuestion && last != written.end() && last->endsSentence && last->end < tune.end + 0.15F)
      last->isQuestion = true;
  }
}

/// A long run breaks near its middle, before a light word that follows a heavy one.
std::size_t firstBreak(std::span<const Word> words, Seconds usual) {
  const Seconds start = words.front().start;
  if (words.back().end - start <= kLongestPhrase) return words.size();
  std::size_t best = words.size();
  float highest = -10;
  for (std::size_t i = 1; i < words.size() && (i == 1 || words[i].start - start < kLongestPhrase); ++i) {
    const Seconds shorter = std::min(words[i].start - start, words.back().end - words[i].start);
    const float score =
        stressOf(words[i - 1], usual) - stressOf(words[i], usual) + 2 * easeBetween(0.3, 1.2, shorter);
    if (score > highest) std::tie(highest, best) = std::pair(score, i);
  }
  return best;
}

}  // namespace

Prosody prosodyOf(std::string_view text, const Utterance& utterance) {
  const std::span words = utterance.words;
  if (words.empty()) return utterance.heard;
  Seconds usual = 0.01;
  for (const Word& word : words) usual += (word.end - word.start) / static_cast<double>(words.size());
  Prosody prosody;
  for (std::size_t first = 0, last = 0; last < words.size(); ++last) {
    const std::string_view marks = after(text, words, last);
    const bool isQuestion = hasAny(marks, {"?", "？", "؟"});
    const bool exclaims = hasAny(marks, {"!", "！"});
    const bool ends =
        isQuestion || exclaims || last + 1 == words.size() || hasAny(marks, {".", "。", "…", "।"});
    if (!ends && !hasAny(marks, {",", ";", ":", "—", "，", "、", "،"}) &&
        words[last + 1].start - words[last].end < kPause)
      continue;
    while (first <= last) {
      const std::span run = words.subspan(first, last + 1 - first);
      const std::span own = run.first(firstBreak(run, usual));
      const bool isLast = own.size() == run.size();
      Phrase phrase{.start = static_cast<float>(own.front().start),
                    .end = static_cast<float>(own.back().end),
                    .opensSentence = prosody.empty() || prosody.back().endsSentence,
                    .endsSentence = ends && isLast,
                    .isQuestion = isQuestion && isLast,
                    .key = first};
      for (const Word& word : own.first(std::min<std::size_t>(own.size(), 2))) {
        for (const char letter : word.text)
          phrase.key = scramble(phrase.key + static_cast<unsigned char>(letter));
      }
      addAccents(own, usual, exclaims && isLast ? 0.5F : isLast ? 0.17F : 0, phrase);
      prosody.push_back(std::move(phrase));
      first += own.size();
    }
  }
  if (!utterance.heard.empty()) takeHeard(utterance.heard, prosody);
  return prosody;
}

}  // namespace gestura::impl::inline speaker
