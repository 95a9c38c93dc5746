#include "formats/recording/table/table_sample.hpp"

#include <fmt/core.h>

namespace gestura::impl::inline formats {

TableSample::TableSample(const NumericTable& table) : table_(&table) {
  for (std::size_t row = 0; row < table.height(); ++row) {
    int telling = 0;
    for (int column = 0; column < table.width(); ++column) {
      const double value = table.at(row, column);
      telling += value < 0 || (value > 0 && value != 1) ? 1 : 0;
    }
    if (8 * telling > table.width()) rows_.push_back(row);
  }
  if (rows_.empty()) {
    fail({table.file()},
         fmt::format("nobody is tracked in any of its {} rows; record again with a person in view",
                     table.height()));
  }
  rows_ = spread(rows_, kFiguresToJudge);
}

std::vector<JointCloud> TableSample::figures(const TableLayout& layout) const {
  std::vector<JointCloud> figures;
  for (const std::size_t row : rows_) {
    JointCloud& figure = figures.emplace_back();
    for (const JointColumns& joint : layout.joints) {
      figure.emplace_back(table_->at(row, joint[kFieldX]), table_->at(row, joint[kFieldY]),
                          table_->at(row, joint[kFieldZ]));
    }
  }
  return figures;
}

bool TableSample::holdsQuaternions(std::span<const JointColumns> joints) const {
  std::size_t units = 0;
  for (const std::size_t row : rows_) {
    for (const JointColumns& joint : joints) {
      if (!joint.hasOrientation()) continue;
      double squared = 0;
      for (int field = kFieldQx; field <= kFieldQw; ++field)
        squared += std::pow(table_->at(row, joint[field]), 2);
      units += std::abs(squared - 1) < 0.02 ? 1 : 0;
    }
  }
  return 2 * units > rows_.size() * joints.size();
}

float TableSample::disagreement(int column, int other) const {
  const auto differing = std::ranges::count_if(rows_, [&](std::size_t row) {
    return std::abs(table_->at(row, column) - table_->at(row, other)) > 0.4;
  });
  return static_cast<float>(differing) / static_cast<float>(rows_.size());
}

bool TableSample::holdsStates(std::span<const JointColumns> joints, bool fractions) const {
  bool ordinal = true;
  bool fractional = fractions;
  for (const std::size_t row : rows_) {
    for (const JointColumns& joint : joints) {
      const double value = table_->at(row, joint[kFieldState]);
      if (std::isnan(value)) continue;
      ordinal = ordinal && value >= 0 && value <= 3 && value == std::round(value);
      fractional = fractional && value >= 0 && value <= 1;
    }
  }
  return ordinal || fractional;
}

}  // namespace gestura::impl::inline formats
