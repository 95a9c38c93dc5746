#pragma once

#include "formats/recording/body_shape.hpp"
#include "formats/recording/table/table_layout.hpp"

namespace gestura::impl::inline formats {

/// Some of a table's rows in which somebody is seen: enough to judge a layout by. The table outlives it.
class TableSample {
 public:
  /// Throws Error if there are none.
  explicit TableSample(const NumericTable& table);

  const NumericTable& table() const { return *table_; }
  std::vector<JointCloud> figures(const TableLayout& layout) const;

  /// Whether the joints' quaternions mostly have unit length.
  bool holdsQuaternions(std::span<const JointColumns> joints) const;

  /// Whether the joints' states are only 0, 1, 2 and 3 or, with `fractions`, anything from 0 to 1.
  bool holdsStates(std::span<const JointColumns> joints, bool fractions) const;

  /// The share of rows in which two columns differ by more than a state's step.
  float disagreement(int column, int other) const;

 private:
  const NumericTable* table_;
  std::vector<std::size_t> rows_;
};

}  // namespace gestura::impl::inline formats
