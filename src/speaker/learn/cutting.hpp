#pragma once

#include "speaker/learn/observation.hpp"

namespace gestura::impl::inline speaker {

/// Where the hands, or failing those the head, arrive after a burst of speed. `strength` is that speed, in
/// arm lengths a second.
std::vector<Phrasebook::Stroke> strokesOf(const Observation& part);

/// The motion of `parts`, cut into phrases and strokes. It will be played on a chest of that `chestPitch`.
Phrasebook phrasebookOf(std::span<const Observation> parts, const Speaker& dials, float chestPitch);

/// Whether it is talk rather than one gesture: low, uneven strokes from hands that are up at both ends.
bool looksLikeTalk(const Observation& whole);

}  // namespace gestura::impl::inline speaker
