#pragma once

#include "formats/model/smartbody.hpp"
#include "formats/model/tokens.hpp"

namespace gestura::impl {

/// One of a joint's degrees of freedom, as .sk and .skm files name them.
struct SmartBodyChannel {
  SmartBodyJoint::Rotation rotation;  ///< kNone for a position.
  int axis;                           ///< Of a position or an Euler angle. Swing is 0 and Twist 2.

  bool isSwing() const { return rotation == SmartBodyJoint::Rotation::kSwingTwist && axis == 0; }
};

/// Reads XPos, Quat and so on. Nothing, with no token used, for any other word.
std::optional<SmartBodyChannel> acceptChannel(Tokens& tokens);

SmartBodyChannel readChannel(Tokens& tokens);

/// Reads the one, two or three numbers that a frame holds for `channel`.
void readChannelValue(Tokens& tokens, SmartBodyChannel channel, SmartBodyJoint::Values& values);

}  // namespace gestura::impl
