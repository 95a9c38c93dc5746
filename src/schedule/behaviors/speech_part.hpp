#pragma once

#include "schedule/behaviors/part.hpp"

namespace gestura::impl::inline schedule {

/// `behavior` is a speech, and has its utterance.
std::unique_ptr<BehaviorPart> makeSpeechPart(const Behavior& behavior, const PlannedBlock& source,
                                             const Context& context);

}  // namespace gestura::impl::inline schedule
