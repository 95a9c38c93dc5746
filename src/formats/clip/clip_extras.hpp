#pragma once

#include "body/rig/mask.hpp"
#include "formats/json.hpp"
#include "schedule/plan.hpp"

namespace gestura::impl::inline formats {

struct SpokenSpan {
  Seconds start = 0;
  Seconds end = 0;
};

/// From the start of the first recording or voice to the end of the last. Where no speech has sound, the same
/// of those that the host plays. Unset without speech.
std::optional<SpokenSpan> spokenSpan(const Plan& plan);

/// The `extras` of a glTF animation that lasts `duration`, as docs/games.md lists them. Null if there are
/// none.
Json clipExtras(const Plan& plan, Seconds duration, const Mask& mask, bool isAdditive);

}  // namespace gestura::impl::inline formats
