#pragma once

#include "stage/part.hpp"

namespace gestura::impl {

std::unique_ptr<Part> makeGesturePart(const Behavior& behavior, const Block& block, const Setting& setting,
                                      const Stance& stance);

std::unique_ptr<Part> makeAnimationPart(const Behavior& behavior, const Block& block, const Setting& setting);

}  // namespace gestura::impl
