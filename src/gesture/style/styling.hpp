#pragma once

#include "body/retarget/retarget.hpp"
#include "gesture/asset/fitted_gesture.hpp"
#include "laban/style.hpp"

namespace gestura::impl {

/// The pelvis, spine, neck and clavicles of a Shape.
TorsoOffset torsoOf(const Shape& shape);

/// How far `offset` tips the chest forward.
float pitchOf(const TorsoOffset& offset);

/// Turns an arm that hangs so that it stays plumb while the chest tips.
void keepPlumb(float pitch, float reach, ArmPose& arm);

/// The gesture in `style`, still starting and ending at rest, keeping its contacts and staying out of the
/// body.
FittedGesture styleGesture(const FittedGesture& gesture, const Physique& physique, const Style& style,
                           float restraint);

/// Restyles a whole motion. Its feet keep their paths, and its frame rate changes with its tempo.
void styleMotion(BodyMotion& motion, const Physique& physique, const Style& style);

}  // namespace gestura::impl
