#pragma once

#include "frame/goals.hpp"

namespace gestura::impl::inline frame {

/// Lifts a seated character's hands from deep in its lap, where avoidance would flip from one side of a thigh
/// to the other.
void keepOverLap(const Physique& physique, Goals& goals);

}  // namespace gestura::impl::inline frame
