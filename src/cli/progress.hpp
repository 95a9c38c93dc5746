#pragma once

#include <string>

#include "gestura/animation.hpp"

namespace gestura::cli {

/// Draws a bar on standard error, if that is a terminal and the job takes a while. It clears the bar when
/// the job is done or the last copy of the handler goes.
ProgressHandler progressBar(std::string label);

}  // namespace gestura::cli
