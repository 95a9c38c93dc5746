#include "formats/recording/table/table_layout.hpp"

#include <fmt/core.h>

#include <set>

#include "formats/recording/table/column_pattern.hpp"
#include "formats/recording/table/layout_search.hpp"

namespace gestura::impl::inline formats {
namespace {

TableLayout layoutByPattern(const TableSample& sample, const RecordingHints& hints) {
  const NumericTable& table = sample.table();
  const ColumnPattern pattern = parseColumns(hints.columns);
  Grid grid{static_cast<int>(pattern.leading.size()), static_cast<int>(pattern.joint.size())};
  std::optional<TableLayout> best;
  BodyShape bestShape;
  for (const auto& [name, device] : candidateDevices(hints.device)) {
    grid.joints = static_cast<int>(device.joints.size());
    const int spare = table.width() - grid.first - grid.joints * grid.stride;
    if (spare < 0 || (!hints.device && spare > kMostSpareColumns)) continue;
    TableLayout layout{device};
    for (int slot = 0; slot < grid.stride; ++slot) {
      if (pattern.joint[slot] != kFieldOther) grid.place(layout.joints, pattern.joint[slot], slot);
    }
    const BodyShape shape = judgeBody(device, sample.figures(layout));
    if (best && shape.oddness >= bestShape.oddness) continue;
    best = std::move(layout);
    bestShape = shape;
  }
  if (!best) {
    fail(table.where(0),
         fmt::format("--columns {} does not fit the table's {} columns and the joints of {}", hints.columns,
                     table.width(), hints.device ? hints.device->name : "any built-in device"));
  }
  if (!bestShape.isHuman())
    warn(hints.onWarning, table.where(0), "these columns give no human body; check --columns and --device");
  for (int column = 0; column < grid.first; ++column) {
    const Field field = pattern.leading[column];
    if (field == kFieldBody) best->body = column;
    if (field != kFieldTime && (field != kFieldFrame || best->time != kNoColumn)) continue;
    best->time = column;
    best->countsFrames = field == kFieldFrame;
  }
  return *best;
}

/// Among the columns that are no joint's, a clock keeps rising, and ids take turns.
void guessTimeAndBody(const NumericTable& table, TableLayout& layout) {
  std::set<int> taken{layout.time, layout.body};
  for (const JointColumns& joint : layout.joints) taken.insert(joint.begin(), joint.end());
  int counter = kNoColumn;
  for (int column = 0; column < table.width(); ++column) {
    if (taken.contains(column)) continue;
    std::size_t falls = 0;
    std::vector<double> rises;
    std::set<double> values;
    for (std::size_t row = 1; row < table.height(); ++row) {
      const double step = table.at(row, column) - table.at(row - 1, column);
      if (step > 0) rises.push_back(step);
      falls += step < 0 ? 1 : 0;
      if (values.size() <= 16 && !std::isnan(step)) values.insert(table.at(row, column));
    }
    const bool whole = std::ranges::all_of(values, [](double value) { return value == std::round(value); });
    if (8 * rises.size() >= table.height() && 10 * falls <= rises.size()) {
      int& found = whole && middleOf(rises) <= 3 ? counter : layout.time;
      if (found == kNoColumn) found = column;
    } else if (8 * falls >= table.height() && whole && values.size() <= 16 && layout.body == kNoColumn &&
               column < layout.joints[0][kFieldX] && table.names().empty()) {
      layout.body = column;
    }
  }
  if (layout.time == kNoColumn) layout.time = counter;
}

}  // namespace

TableLayout layoutOf(const NumericTable& table, const RecordingHints& hints) {
  const TableSample sample(table);
  if (!hints.columns.empty()) return layoutByPattern(sample, hints);
  const HeaderJoints header = headerJoints(sample);
  if (!header.keys.empty() && std::ranges::none_of(header.columns, &JointColumns::hasPosition)) {
    fail({table.file()},
         "the table has orientations but no positions; give the table of positions, and this one with "
         "--orientations");
  }
  std::optional<TableLayout> layout = layoutByNames(header, hints.device, {table.file()}, hints.onWarning);
  if (!layout) layout = layoutByShape(sample, header, hints.device);
  findNamedColumns(table, *layout);
  if (layout->time == kNoColumn) guessTimeAndBody(table, *layout);
  return *layout;
}

TableLayout orientationLayout(const NumericTable& table, const Device& device) {
  const TableSample sample(table);
  const HeaderJoints header = headerJoints(sample);
  TableLayout layout{device};
  for (const int place : matchNames(header, device))
    layout.joints.push_back(place < 0 ? JointColumns() : header.columns[place]);
  if (!sample.holdsQuaternions(layout.joints) && header.keys.size() == device.joints.size())
    layout.joints = header.columns;
  for (const Grid& grid : gridsFor(static_cast<int>(device.joints.size()), table.width())) {
    // The last run that fits, since a quaternion that is one column off can have unit length too.
    if (grid.stride != 4 || grid.planar || (layout.orderKnown && sample.holdsQuaternions(layout.joints)))
      continue;
    std::vector<JointColumns> trial;
    grid.place(trial, kFieldQx, 0, 4);
    if (!sample.holdsQuaternions(trial)) continue;
    layout.joints = trial;
    layout.orderKnown = false;
  }
  if (!sample.holdsQuaternions(layout.joints)) {
    fail(table.where(0), fmt::format("found no unit quaternion for each of the {} joints of {}",
                                     device.joints.size(), device.name));
  }
  findNamedColumns(table, layout);
  if (layout.time == kNoColumn) guessTimeAndBody(table, layout);
  return layout;
}

}  // namespace gestura::impl::inline formats
