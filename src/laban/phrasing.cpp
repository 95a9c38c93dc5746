#include "laban/phrasing.hpp"

namespace gestura::impl {

Style applied(Style base, const StyleChange& change) {
  for (const BodyPart part : kBodyParts) {
    base[part] = {change.effort[part].value_or(base[part].effort),
                  change.shape[part].value_or(base[part].shape)};
  }
  return base;
}

void Phrasing::add(const StyleChange& change, Seconds start, Seconds end, int id) {
  phrases_.insert(std::ranges::upper_bound(phrases_, start, {}, &Phrase::start), {change, start, end, id});
}

void Phrasing::withdraw(int id) {
  std::erase_if(phrases_, [&](const Phrase& phrase) { return phrase.id == id; });
}

Shape Phrasing::shapeAt(BodyPart part, Seconds time) const {
  Shape shape = initial_[part].shape;
  for (const Phrase& phrase : phrases_) {
    if (phrase.start > time) break;
    if (const auto& goal = phrase.change.shape[part])
      shape = blend(shape, *goal, easeBetween(phrase.start, phrase.end, time));
  }
  return shape;
}

Style Phrasing::at(Seconds time) const {
  Style style = initial_;
  for (const BodyPart part : kBodyParts) {
    style[part].shape = shapeAt(part, time);
    for (const Phrase& phrase : phrases_) {
      if (phrase.start > time) break;
      const auto& goal = phrase.change.effort[part];
      if (goal)
        style[part].effort = blend(style[part].effort, *goal, easeBetween(phrase.start, phrase.end, time));
    }
  }
  return style;
}

void Phrasing::expire(Seconds time) {
  while (!phrases_.empty() && phrases_.front().end <= time) {
    initial_ = applied(initial_, phrases_.front().change);
    phrases_.erase(phrases_.begin());
  }
}

}  // namespace gestura::impl
