#pragma once

#include "body/face/face.hpp"
#include "formats/json_field.hpp"
#include "gesture/asset/keypoint_motion.hpp"

namespace gestura::impl::inline formats {

/// One key without a time.
Keypoint readArmPose(const JsonField& key);

/// Reads the "keys", "otherKeys" and "end" of a gesture.
KeypointGesture readKeypoints(const JsonField& gesture);

/// A gesture's "face" and "eyes". Null without them.
std::shared_ptr<const FacePose> readFace(const JsonField& gesture);

}  // namespace gestura::impl::inline formats
