#pragma once

#include "frame/goals.hpp"
#include "schedule/context.hpp"
#include "schedule/tracks/base_layer.hpp"

namespace gestura::impl::inline frame {

/// Adds the gazes that turn a character with a Company to whom it faces: eyes first, then head, then body.
void addPartnerGaze(const BaseLayer& base, const Context& context, Seconds time, Goals& goals);

}  // namespace gestura::impl::inline frame
