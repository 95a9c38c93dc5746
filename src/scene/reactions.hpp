#pragma once

#include "scene/response.hpp"

namespace gestura::impl::inline scene {

/// How the party take a gesture, an expression or the mood of a speech: they follow a pointing finger, and
/// answer with face and head. `addressee` may be null.
std::vector<Response> reactionsTo(const Record& record, const Participant& actor,
                                  const std::string* addressee, const Party& party);

}  // namespace gestura::impl::inline scene
