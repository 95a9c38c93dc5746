#include "stage/offer.hpp"

namespace gestura::impl {

void Offer::extend(std::vector<Playback>& candidates, std::size_t most) {
  candidates.reserve(std::min(most, ways_.size()));
  while (candidates.size() < most && tried_ < ways_.size()) {
    const Way& way = ways_[tried_++];
    FixedTimes fixed = fixed_;
    *fixed[kStroke] += way.delay;
    const auto [made, timing] = recipe_.timed(
        way.form, way.yields ? Recipe::Finish::Restrained : Recipe::Finish::Styled, fixed, earliest_);
    if (timing.released > 0 && !(way.lastResort && candidates.empty())) continue;
    candidates.push_back(recipe_.playback(made, timing, *fixed[kStroke], earliest_));
    variants_.push_back(
        {&way, timing.sync, way.hands.value_or(handsMoved(made.gesture->moves)), made.points});
  }
}

void Offer::fallBackOn(const Playback& playback, std::vector<Playback>& candidates) {
  extend(candidates, ways_.size());
  if (!candidates.empty() && candidates.back().timing().shortfall > 0) {
    candidates.pop_back();
    variants_.pop_back();
  }
  candidates.push_back(playback);
  variants_.push_back({.points = recipe_.made(ways_.front().form, Recipe::Finish::Styled).points});
}

void Offer::adopt(std::size_t candidate, Record& record, Counted<Style>& lastStyle) const {
  const Variant& variant = variants_[candidate];
  if (variant.way == nullptr) return;
  const Way& way = *variant.way;
  record.sync = variant.sync;
  record.hand = variant.hands;
  record.asset = way.form.asset;
  record.mirrored = way.form.mirror;
  record.entry = way.entry;
  record.relaxations.unstyled = way.yields;
  record.style = nullptr;
  if (way.yields || recipe_.style() == Style{}) return;
  if (!lastStyle || *lastStyle != recipe_.style()) lastStyle = Counted(recipe_.style());
  record.style = lastStyle;
}

}  // namespace gestura::impl
