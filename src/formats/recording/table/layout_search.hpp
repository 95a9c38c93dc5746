#pragma once

#include <map>

#include "formats/recording/table/header_layout.hpp"

namespace gestura::impl::inline formats {

/// Beside those of the joints. More would let one device pass for the first joints of another.
inline constexpr int kMostSpareColumns = 12;

/// A run of columns that has `stride` for each joint: joint by joint or, if `planar`, field by field.
struct Grid {
  int first = 0;
  int stride = 3;
  int joints = 0;
  bool planar = false;

  void place(std::vector<JointColumns>& columns, Field field, int slot, int count = 1) const {
    columns.resize(joints);
    for (int joint = 0; joint < joints; ++joint) {
      for (int i = 0; i < count; ++i)
        columns[joint][field + i] =
            first + (planar ? (slot + i) * joints + joint : joint * stride + slot + i);
    }
  }
};

/// Every one that fits into `width` columns.
std::vector<Grid> gridsFor(int joints, int width);

/// `given` or else the built-in devices, with their subsets, by the names that --device knows.
std::map<std::string, Device> candidateDevices(const std::optional<Device>& given);

/// Tries every grid for the one that gives the likeliest body. Throws Error if none or several do.
TableLayout layoutByShape(const TableSample& sample, const HeaderJoints& header,
                          const std::optional<Device>& given);

}  // namespace gestura::impl::inline formats
