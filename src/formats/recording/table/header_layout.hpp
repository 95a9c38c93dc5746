#pragma once

#include "formats/recording/table/table_sample.hpp"

namespace gestura::impl::inline formats {

/// The joints that a table's header names, in its order.
struct HeaderJoints {
  std::vector<std::string> keys;  ///< As jointKey gives them.
  std::vector<JointColumns> columns;
  std::vector<std::string> incomplete;  ///< The keys of those that lack one of x, y and z.
};

/// Those that have a position or an orientation.
HeaderJoints headerJoints(const TableSample& sample);

/// For each of the device's joints, its place among `header`'s, or -1.
std::vector<int> matchNames(const HeaderJoints& header, const Device& device);

/// The layout that the names give, if they are those of a device: of `given`, or else of a built-in one.
/// Throws Error if they belong to another than `given`.
std::optional<TableLayout> layoutByNames(const HeaderJoints& header, const std::optional<Device>& given,
                                         const Location& where, const WarningHandler& onWarning);

/// Fills in the time, the body and the floor, where the header names them and `layout` has none yet.
void findNamedColumns(const NumericTable& table, TableLayout& layout);

}  // namespace gestura::impl::inline formats
