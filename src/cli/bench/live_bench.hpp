#pragma once

#include "gestura/pack.hpp"

namespace gestura::cli {

/// What Capture::pass takes for one body of a Kinect v2: the mean over the median second of a minute.
double liveFrameMicroseconds(const Repertoire& repertoire);

/// The same for MediaPipe's body with both hands and the points of the face.
double holisticFrameMicroseconds(const Repertoire& repertoire);

}  // namespace gestura::cli
