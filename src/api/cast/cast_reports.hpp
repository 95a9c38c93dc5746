#pragma once

#include "api/cast/cast_footage.hpp"

namespace gestura::impl {

/// The members' plans in one, with `character` in each entry, and with the cast and its lines.
std::string castPlanJson(const CastFootage& cast);

/// Everybody's, in order of time, each with its `characterId`.
std::string castFeedback(const CastFootage& cast);

}  // namespace gestura::impl
