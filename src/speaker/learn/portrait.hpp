#pragma once

#include <span>

#include "laban/style.hpp"
#include "speaker/learn/dial_fitting.hpp"

namespace gestura::impl::inline speaker {

/// The Effort and Shape that bring the default speaker nearest to this one.
Manner mannerOf(const Speaker& speaker);

/// The one of `others` whose dials are nearest, of those that were fitted.
const Speaker& nearestSpeaker(const FittedDials& fit, std::span<const Speaker> others);

/// Sentences on hands, trunk, head, and Effort and Shape. They say only what was seen.
std::vector<std::string> portraitOf(const FittedDials& fit, const Manner& manner);

}  // namespace gestura::impl::inline speaker
