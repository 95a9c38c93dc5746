#pragma once

#include "speaker/learn/observation.hpp"

namespace gestura::impl::inline speaker {

/// Where the hands, or failing those the head, arrive after a burst of speed. `strength` is that speed, in
/// arm lengths a second.
std::vector<Phrasebook::Stroke> strokesOf(const Observation& part);

/// Without the few places where a hand goes over the shoulders, since that was a wave or a scratch. Somebody
/// who does it often keeps them.
std::vector<Observation> withoutOddities(std::vector<Observation> parts);

/// With its lulls up to `1 + linger` times as long, and its strokes as quick as they were.
Observation lingering(const Observation& part, float linger);

/// The mean logarithm of the median speeds of head, chest and the busier wrist.
float paceOf(std::span<const Observation> parts);

/// The motion of `parts`, cut into phrases and strokes. It will be played on a chest of that `chestPitch`.
Phrasebook phrasebookOf(std::span<const Observation> parts, const Speaker& dials, float chestPitch);

/// Whether it is talk rather than one gesture: low, uneven strokes from hands that are up at both ends.
bool looksLikeTalk(const Observation& whole);

}  // namespace gestura::impl::inline speaker
