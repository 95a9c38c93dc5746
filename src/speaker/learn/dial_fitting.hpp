#pragma once

#include <functional>

#include "speaker/learn/observation.hpp"

namespace gestura::impl::inline speaker {

struct FittedDials {
  Speaker speaker;
  std::vector<std::string_view> fitted;  ///< The rest cannot be seen, and are as they were.
  float chestPitch = 0;                  ///< That it stands with.
};

/// Has a speaker talk for a while, differently in each `round`.
using Rehearsal = std::function<Observation(const Speaker& speaker, std::uint64_t round)>;

/// Turns the dials of `start` until its rehearsals measure as `parts` do. All have their `raised` marked.
FittedDials fitDials(std::span<const Observation> parts, Speaker start, const Rehearsal& rehearse);

}  // namespace gestura::impl::inline speaker
