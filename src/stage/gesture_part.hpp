#pragma once

#include "stage/part.hpp"

namespace gestura::impl {

std::unique_ptr<BehaviorPart> makeGesturePart(const Behavior& behavior, const Block& block,
                                              const Setting& setting, const Stance& stance);

std::unique_ptr<BehaviorPart> makeAnimationPart(const Behavior& behavior, const Block& block,
                                                const Setting& setting);

}  // namespace gestura::impl
