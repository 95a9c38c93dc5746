#pragma once

#include "behavior/block.hpp"
#include "formats/script/markup.hpp"

namespace gestura::impl::inline formats {

/// Turns Greta's way of naming a gesture, as in "deictic=you_R", into a lexeme and a hand.
void readGretaLexeme(GestureBehavior& gesture);

/// Applies a <description type="gretabml">: expressivity becomes Effort and Shape, and intensity an amount.
void applyGretaDescription(const Markup& description, Behavior& behavior);

}  // namespace gestura::impl::inline formats
