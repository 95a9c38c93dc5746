#pragma once

#include "behavior/equations.hpp"

namespace gestura::impl::inline behavior {

/// The seconds by which an equation or an inequality is not met. Negative for one that has room to spare.
Seconds violationOf(const Tie& tie, const Settlement& settled);

/// Delays floating groups as little as the `bounds` ask. Bounds that chase each other in a circle delay none.
void slideGroups(std::span<const Tie> bounds, Settlement& settled);

}  // namespace gestura::impl::inline behavior
