#pragma once

#include "behavior/block.hpp"
#include "formats/script/markup.hpp"

namespace gestura::impl::inline formats {

/// Turns the names of Greta's libraries into Gestura's, by packs/greta.json. A gesture keeps its own, without
/// the category and the hand of "deictic=you_R", for a pack that has it. `description` may be null.
void readGretaNames(const Markup* description, Behavior& behavior);

/// The pose of the whole body for a name in Greta's library of torsos, or nothing.
std::string gretaLean(std::string_view name);

/// Applies a <description type="gretabml">: expressivity becomes Effort and Shape, and intensity an amount.
void applyGretaDescription(const Markup& description, Behavior& behavior);

}  // namespace gestura::impl::inline formats
