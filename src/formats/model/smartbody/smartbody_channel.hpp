#pragma once

#include "formats/model/smartbody.hpp"
#include "formats/model/tokens.hpp"

namespace gestura::impl::inline formats {

/// One of a joint's degrees of freedom, as .sk and .skm files name them.
struct SmartBodyChannel {
  std::string_view name;
  SmartBodyJoint::Rotation rotation;  ///< kNone for a position.
  int axis;                           ///< Of a position or an Euler angle. Swing is 0 and Twist 2.

  bool isSwing() const { return rotation == SmartBodyJoint::Rotation::kSwingTwist && axis == 0; }

  /// How many numbers a frame holds for it.
  std::size_t width() const { return rotation == SmartBodyJoint::Rotation::kQuat ? 3 : isSwing() ? 2 : 1; }

  void store(const float* numbers, SmartBodyJoint::Values& values) const;
};

/// Reads XPos, Quat and so on. Nothing, with no token used, for any other word.
std::optional<SmartBodyChannel> acceptChannel(Tokens& tokens);

SmartBodyChannel readChannel(Tokens& tokens);

}  // namespace gestura::impl::inline formats
