#pragma once

#include <span>
#include <string_view>

#include "behavior/block.hpp"

namespace gestura::impl::inline behavior {

inline constexpr std::string_view kPointingLexeme = "POINT";
inline constexpr std::string_view kHoldElement = "hold";

struct NamedPoint {
  std::string_view name;
  SyncPoint point;
};

/// The BML element that says it: "gesture", "gazeShift".
std::string_view elementOf(const Behavior& behavior);

/// The sync points that BML gives it, in order.
std::span<const NamedPoint> pointsOf(const Behavior& behavior);

/// When `mark` falls, from the start of its speech. One that clings to the end of a word falls on that end.
Seconds timeOfMark(const SpeechBehavior& speech, const SpeechBehavior::Mark& mark);

/// That of its utterance, which must be set, or of its last mark if that is later.
Seconds durationOf(const SpeechBehavior& speech);

inline constexpr std::string_view kPlaces = "left, center, right, or a number from -1 (right) to 1 (left)";

/// One of kPlaces, as GestureBehavior::place has it.
std::optional<float> placeIn(std::string_view text);

}  // namespace gestura::impl::inline behavior
