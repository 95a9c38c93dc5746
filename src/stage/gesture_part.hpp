#pragma once

#include "stage/part.hpp"

namespace gestura::impl {

std::unique_ptr<BehaviorPart> makeGesturePart(const Behavior& behavior, const Billing& billing,
                                              const Setting& setting, const Stance& stance);

std::unique_ptr<BehaviorPart> makeAnimationPart(const Behavior& behavior, const Billing& billing,
                                                const Setting& setting);

/// Offers a gesture that has not begun again, in the style that `base` now has at its stroke, or else as it
/// is.
void offerAgain(const Cue& cue, const Record& record, const Setting& setting, const BaseLayer& base,
                Seconds now, Offers& offers);

}  // namespace gestura::impl
