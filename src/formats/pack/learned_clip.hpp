#pragma once

#include <string>

#include "body/retarget/human_motion.hpp"

namespace gestura::impl::inline formats {

/// A VRM Animation of the motion on its performer's own proportions, with every finger.
std::string learnedClipBytes(const HumanMotion& motion);

}  // namespace gestura::impl::inline formats
