#pragma once

#include "body/ik/limb_measures.hpp"
#include "frame/goals.hpp"

namespace gestura::impl::inline frame {

/// The most characters that the solver takes at once. Each fills two lanes, one for each side.
inline constexpr std::size_t kSolvedAtOnce = 4;

/// Turns the goals of characters with one body into their poses. Each gets the same bits as it would alone.
/// Allocates nothing. A rotation that it gives may be its quaternion's opposite.
void solve(const Physique& physique, const LimbMeasures& limbs, std::span<Goals> characters);

}  // namespace gestura::impl::inline frame
