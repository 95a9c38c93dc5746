#pragma once

#include <string_view>
#include <utility>

#include "body/rig/mask.hpp"

namespace gestura::impl::inline formats {

/// As settings and files name them.
inline constexpr std::pair<std::string_view, bool Mask::*> kMaskParts[] = {{"mouth", &Mask::mouth},
                                                                           {"face", &Mask::face},
                                                                           {"eyes", &Mask::eyes},
                                                                           {"head", &Mask::head},
                                                                           {"lowerBody", &Mask::lowerBody}};

}  // namespace gestura::impl::inline formats
