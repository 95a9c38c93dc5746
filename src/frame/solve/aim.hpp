#pragma once

#include "frame/goals.hpp"

namespace gestura::impl::inline frame {

/// Turns pointing arms to their targets, from the trunk as it has been solved.
void aimArms(const Body& body, Goals& goals);

}  // namespace gestura::impl::inline frame
