#pragma once

#include <string>
#include <string_view>

namespace gestura::impl::inline formats {

/// What a column of a table holds. The first eight belong to a joint.
enum Field {
  kFieldX,
  kFieldY,
  kFieldZ,
  kFieldQx,
  kFieldQy,
  kFieldQz,
  kFieldQw,
  kFieldState,
  kFieldTime,
  kFieldFrame,
  kFieldBody,
  kFieldOther
};
inline constexpr int kJointFieldCount = kFieldTime;

struct ColumnName {
  Field field = kFieldOther;
  std::string joint;  ///< As jointKey gives it.
};

/// Understands "PELVIS (x)", "left_hand_orient_w", "HandLeft.Position.X", "x12", "timestamp_ms" and the like.
ColumnName readColumnName(std::string_view name);

/// The same for every spelling of a joint: "HAND_TIP_LEFT", "leftHandtip" and "l_hand_tip".
std::string jointKey(std::string_view name);

/// Seconds per unit if the name says, as "timestamp_usec" does; otherwise 0.
double timeUnitIn(std::string_view name);

}  // namespace gestura::impl::inline formats
