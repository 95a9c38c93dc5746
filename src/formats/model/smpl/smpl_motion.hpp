#pragma once

#include <optional>

#include "formats/model/smpl/npz.hpp"
#include "formats/model/smpl/smpl_skeleton.hpp"
#include "gestura/error.hpp"

namespace gestura::impl::inline formats {

/// The poses of a file, in its own axes.
struct SmplMotion {
  std::size_t frames = 0;
  double rate = 30;
  std::array<std::vector<Quat>, kSmplJoints> rotations;  ///< One for each frame, or none.
  std::vector<Vec3> translations;                        ///< Likewise, in metres, from any origin.
  std::optional<Vec3> up;                                ///< If the file says.
  bool isAmass = false;                                  ///< It has arrays that only AMASS writes.
};

/// Finds them under the names, and in the shapes, that the tools use. Throws Error.
SmplMotion readSmplMotion(NpzFile& npz, const WarningHandler& warnings);

}  // namespace gestura::impl::inline formats
