#include "speech/timing/excerpt.hpp"

#include <algorithm>
#include <span>

#include "speech/lips.hpp"

namespace gestura::impl::inline speech {

std::size_t wordsBegun(const Utterance& utterance, Seconds time) {
  return static_cast<std::size_t>(std::ranges::lower_bound(utterance.words, time, {}, &Word::start) -
                                  utterance.words.begin());
}

Utterance excerptOf(const Utterance& whole, const Excerpt& excerpt, const Utterance* before) {
  Utterance part{excerpt.endsNow ? excerpt.now : std::max(whole.duration + excerpt.shift, excerpt.now)};
  const std::size_t last =
      excerpt.endsNow ? wordsBegun(whole, excerpt.now - excerpt.shift) : whole.words.size();
  for (std::size_t i = excerpt.firstWord; i < last; ++i) {
    Word& word = part.words.emplace_back(whole.words[i]);
    word.start = std::clamp(word.start + excerpt.shift, 0.0, part.duration);
    word.end = std::clamp(word.end + excerpt.shift, 0.0, part.duration);
  }

  const Seconds seam = excerpt.now + kLipReach / 2;
  for (const VisemeSpan& span :
       before != nullptr ? std::span(before->visemes) : std::span<const VisemeSpan>()) {
    if (span.start < seam) part.visemes.push_back({span.viseme, span.start, std::min(span.end, seam)});
  }
  if (excerpt.endsNow) return part;
  for (const VisemeSpan& span : whole.visemes) {
    const VisemeSpan moved{span.viseme, std::max(span.start + excerpt.shift, seam), span.end + excerpt.shift};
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
