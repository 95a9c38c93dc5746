#pragma once

#include "formats/recording/column_name.hpp"
#include "formats/recording/read_recording.hpp"
#include "formats/recording/table/numeric_table.hpp"

namespace gestura::impl::inline formats {

inline constexpr int kNoColumn = -1;

/// The column of each Field of one joint.
struct JointColumns : std::array<int, kJointFieldCount> {
  JointColumns() { fill(kNoColumn); }

  bool hasPosition() const { return std::min({at(kFieldX), at(kFieldY), at(kFieldZ)}) != kNoColumn; }
  bool hasOrientation() const {
    return std::min({at(kFieldQx), at(kFieldQy), at(kFieldQz), at(kFieldQw)}) != kNoColumn;
  }
};

/// Where a table keeps what.
struct TableLayout {
  Device device;
  std::vector<JointColumns> joints;  ///< In the device's order.
  bool orderKnown = true;            ///< If not, a quaternion's w may be the first of its columns.
  int time = kNoColumn;
  bool countsFrames = false;
  int body = kNoColumn;
  std::vector<int> floor;  ///< A, B, C and D, or none.
};

/// From the hints, the header, or else the shape of the body. Throws Error, naming the doubt.
TableLayout layoutOf(const NumericTable& table, const RecordingHints& hints);

/// Of a table that has only orientations for `device`. Throws Error.
TableLayout orientationLayout(const NumericTable& table, const Device& device);

}  // namespace gestura::impl::inline formats
