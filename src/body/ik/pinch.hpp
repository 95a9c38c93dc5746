#pragma once

#include "body/ik/hand_shape.hpp"
#include "body/rig/body.hpp"

namespace gestura::impl::inline body {

/// From the tip of the thumb to that of each finger, index first, in hand lengths.
using PinchGaps = std::array<float, kFingerCount - 1>;

inline constexpr PinchGaps kNoPinch{1, 1, 1, 1};

/// In the frame of a left hand: where the tip of a finger is. A joint that the rig lacks does not bend.
Vec3 tipOf(const Body& body, Side side, const HandShape& shape, int finger);

PinchGaps pinchGaps(const Body& body, Side side, const HandShape& shape);

/// Tips that nearly touch are meant to.
PinchGaps closedIfNear(PinchGaps gaps);

/// The same angles leave a gap on one hand and cross the tips on another. This bends the thumb, and each
/// finger that `gaps` has near it, as little as brings them that near.
void keepPinches(const Body& body, Side side, const PinchGaps& gaps, HandShape& shape);

}  // namespace gestura::impl::inline body
