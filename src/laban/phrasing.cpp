#include "laban/phrasing.hpp"

namespace gestura::impl::inline laban {

Style applied(Style base, const StyleChange& change) {
  for (const BodyPart part : kBodyParts) {
    base[part] = {change.effort[part].value_or(base[part].effort),
                  change.shape[part].value_or(base[part].shape)};
  }
  return base;
}

void Phrasing::push(Phrase phrase) {
  phrase.before = final_;
  phrase.lastEnd = phrases_.empty() ? phrase.end : std::max(phrase.end, phrases_.back().lastEnd);
  final_ = applied(final_, phrase.change);
  phrases_.push(std::move(phrase));
}

std::vector<Phrasing::Phrase> Phrasing::takeFrom(std::size_t phrase) {
  final_ = before(phrase);
  return phrases_.takeFrom(phrase);
}

void Phrasing::add(const StyleChange& change, Seconds start, Seconds end, int id) {
  std::vector<Phrase> later =
      takeFrom(phrases_.partitionPoint([&](const Phrase& phrase) { return phrase.start <= start; }));
  push({change, start, std::max(start, end), id});
  for (Phrase& phrase : later) push(std::move(phrase));
}

void Phrasing::withdraw(int id) {
  std::size_t count = phrases_.size();
  while (count > 0 && phrases_[count - 1].id != id) --count;
  if (count == 0) return;
  for (Phrase& phrase : takeFrom(count - 1)) {
    if (phrase.id != id) push(std::move(phrase));
  }
}

std::size_t Phrasing::firstUnfinished(Seconds time) const {
  return phrases_.partitionPoint([&](const Phrase& phrase) { return phrase.lastEnd <= time; });
}

Shape Phrasing::shapeAt(BodyPart part, Seconds time) const {
  std::size_t i = firstUnfinished(time);
  Shape shape = (*before(i))[part].shape;
  for (; i < phrases_.size() && phrases_[i].start <= time; ++i) {
    const Phrase& phrase = phrases_[i];
    if (const auto& goal = phrase.change->shape[part])
      shape = blend(shape, *goal, easeBetween(phrase.start, phrase.end, time));
  }
  return shape;
}

Style Phrasing::at(Seconds time) const {
  std::size_t i = firstUnfinished(time);
  Style style = before(i);
  for (; i < phrases_.size() && phrases_[i].start <= time; ++i) {
    const Phrase& phrase = phrases_[i];
    const float amount = easeBetween(phrase.start, phrase.end, time);
    for (const BodyPart part : kBodyParts) {
      Manner& manner = style[part];
      if (const auto& goal = phrase.change->shape[part]) manner.shape = blend(manner.shape, *goal, amount);
      if (const auto& goal = phrase.change->effort[part]) manner.effort = blend(manner.effort, *goal, amount);
    }
  }
  return style;
}

void Phrasing::expire(Seconds time) { phrases_.dropFront(firstUnfinished(time)); }

}  // namespace gestura::impl::inline laban
