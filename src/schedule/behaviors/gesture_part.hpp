#pragma once

#include "schedule/behaviors/part.hpp"

namespace gestura::impl::inline schedule {

std::unique_ptr<BehaviorPart> makeGesturePart(const Behavior& behavior, const PlannedBlock& source,
                                              const Context& context, const BaseLayer& base,
                                              StylingCache& stylings);

std::unique_ptr<BehaviorPart> makeAnimationPart(const Behavior& behavior, const PlannedBlock& source,
                                                const Context& context);

/// Requests a gesture that has not begun again, in the style and with the free hands that the character now
/// has, or else as it is. False if no hand is free.
bool requestAgain(const CuePtr& cue, const Record& record, const Context& context, const BaseLayer& base,
                  StylingCache& stylings, Seconds now, Requests& requests);

inline constexpr std::string_view kBothHandsBusy = "both hands are busy; set busyHand to free one";

}  // namespace gestura::impl::inline schedule
