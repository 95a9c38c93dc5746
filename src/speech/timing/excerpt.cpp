#include "speech/timing/excerpt.hpp"

#include <algorithm>

#include "speech/lips.hpp"

namespace gestura::impl::inline speech {

std::size_t wordsBegun(const Utterance& utterance, Seconds time) {
  return static_cast<std::size_t>(std::ranges::lower_bound(utterance.words, time, {}, &Word::start) -
                                  utterance.words.begin());
}

Utterance excerptOf(const Utterance& whole, std::size_t firstWord, Seconds shift, Seconds now, bool endsNow,
                    const Utterance* before) {
  Utterance part{endsNow ? now : std::max(whole.duration + shift, now)};
  const std::size_t last = endsNow ? wordsBegun(whole, now - shift) : whole.words.size();
  for (std::size_t i = firstWord; i < last; ++i) {
    Word& word = part.words.emplace_back(whole.words[i]);
    word.start = std::clamp(word.start + shift, 0.0, part.duration);
    word.end = std::clamp(word.end + shift, 0.0, part.duration);
  }

  const Seconds seam = now + kLipReach / 2;
  for (std::size_t i = 0; before != nullptr && i < before->visemes.size(); ++i) {
    const VisemeSpan& span = before->visemes[i];
    if (span.start < seam) part.visemes.push_back({span.viseme, span.start, std::min(span.end, seam)});
  }
  if (endsNow) return part;
  for (const VisemeSpan& span : whole.visemes) {
    const VisemeSpan moved{span.viseme, std::max(span.start + shift, seam), span.end + shift};
    if (moved.end <= seam) continue;
    const bool continues = !part.visemes.empty() && part.visemes.back().viseme == span.viseme &&
                           part.visemes.back().end == moved.start;
    if (continues) {
      part.visemes.back().end = moved.end;
    } else {
      part.visemes.push_back(moved);
    }
  }
  return part;
}

}  // namespace gestura::impl::inline speech
