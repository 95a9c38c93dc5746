#pragma once

#include "api/cast/cast_footage.hpp"
#include "preview/film/cuts.hpp"

namespace gestura::impl {

/// They point into the cast. Throws Error, which names the `output`, if one is no humanoid.
std::vector<Actor> actorsOf(const CastFootage& cast, std::string_view output);

std::vector<ActorLine> actorLinesOf(const CastFootage& cast);

std::string castStoryboardPng(const CastFootage& cast, const SaveOptions& options);

void writeCastPlayer(const Sink& sink, const CastFootage& cast, const SaveOptions& options);

}  // namespace gestura::impl
