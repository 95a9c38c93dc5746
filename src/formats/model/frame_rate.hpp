#pragma once

#include "body/model/clip.hpp"

namespace gestura::impl::inline formats {

/// Frames a second. A rounded interval, such as 0.0333, gives the whole rate; NTSC rates stay as they are.
double rateOfInterval(double seconds);

/// Moves the first key to time 0, and sets the duration and the frame rate from the keys.
void fitClipToKeys(Clip& clip);

}  // namespace gestura::impl::inline formats
