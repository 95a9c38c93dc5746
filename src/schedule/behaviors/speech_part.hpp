#pragma once

#include "schedule/behaviors/part.hpp"

namespace gestura::impl::inline schedule {

/// `behavior` is a speech, and has its utterance.
std::unique_ptr<BehaviorPart> makeSpeechPart(const Behavior& behavior, const PlannedBlock& source,
                                             const Context& context);

/// How the context's speaker, which it must have, would begin to talk at `start`. `key` varies the seed.
Delivery deliveryOf(const Context& context, const BaseLayer& base, const Style& own, Seconds start,
                    std::uint64_t key, bool beats);

}  // namespace gestura::impl::inline schedule
