#pragma once

#include <optional>

#include "core/random.hpp"
#include "gesture/asset/fitted_gesture.hpp"
#include "gesture/asset/speaker.hpp"

namespace gestura::impl::inline gesture {

/// What a camera sees, from between the shoulders, in metres for the standard adult.
struct View {
  float width;
  float below;
  float above;
};

/// What decides where one gesture is made, and how large.
struct Occasion {
  const Speaker* speaker = nullptr;  ///< Null: as it was written.
  float addressee = 0;               ///< Radians to the left, if the gesture goes to them.
  std::optional<View> view;
  const StyleWeights* style = nullptr;  ///< With a view.
  float lean = 0;                       ///< Radians by which the chest leans forward then.
  float shrink = 0;                     ///< The share by which its path is to be smaller.
};

/// By the speaker's habits, and unlike any other time.
Variation variationFor(const FittedGesture& gesture, PerSide<bool> moves, const Body& body,
                       const Occasion& occasion, Random random);

}  // namespace gestura::impl::inline gesture
