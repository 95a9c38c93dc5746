#include "formats/recording/table_layout.hpp"

#include <fmt/core.h>

#include <map>
#include <set>

#include "formats/device/read_device.hpp"
#include "formats/recording/column_pattern.hpp"
#include "formats/recording/draft.hpp"
#include "formats/recording/header_layout.hpp"

namespace gestura::impl {
namespace {

constexpr int kMostSpareColumns = 12;  // More would let one device pass for the first joints of another.
constexpr int kMostPerJoint = 16;
constexpr std::string_view kNameTheColumns =
    "describe a row with --columns, as in --columns time,body:x,y,z,state";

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

struct Reading {
  TableLayout layout;
  std::string name;  ///< Of the device, or of its subset.
  float cost = 0;
};

/// The devices and their subsets, by the names that --device knows them by.
std::map<std::string, Device> candidateDevices(const std::optional<Device>& given) {
  std::map<std::string, Device> devices;
  for (const Device& device : given ? std::vector{*given} : builtinDevices()) {
    devices.emplace(device.name, device);
    for (const JointSubset& subset : device.subsets)
      devices.emplace(subset.name, withJoints(device, subset.joints));
  }
  return devices;
}

/// Finds a quaternion and a state among a joint's other columns. Returns how many stay unexplained.
int explainOthers(const TableSample& sample, const Grid& grid, int position, TableLayout& layout) {
  std::vector<int> others;
  for (int slot = 0; slot < grid.stride; ++slot) {
    if (slot < position || slot > position + 2) others.push_back(slot);
  }
  std::vector<JointColumns> trial;
  for (std::size_t i = 0; i + 3 < others.size(); ++i) {
    grid.place(trial, kFieldQx, others[i], 4);
    if (others[i + 3] != others[i] + 3 || !sample.holdsQuaternions(trial)) continue;
    grid.place(layout.joints, kFieldQx, others[i], 4);
    layout.orderKnown = false;
    std::erase_if(others, [from = others[i]](int slot) { return slot >= from && slot < from + 4; });
    break;
  }
  for (const int slot : others) {
    grid.place(trial, kFieldState, slot);
    if (!sample.holdsStates(trial, others.size() == 1)) continue;
    grid.place(layout.joints, kFieldState, slot);
    return static_cast<int>(others.size()) - 1;
  }
  return static_cast<int>(others.size());
}

/// In a table of cells such as "x y z", no position spans two cells.
bool respectsCells(const NumericTable& table, const TableLayout& layout) {
  const bool grouped = table.cellOf(table.width() - 1) < table.width() / 2;
  return !grouped || std::ranges::all_of(layout.joints, [&](const JointColumns& joint) {
    return table.cellOf(joint[kFieldX]) == table.cellOf(joint[kFieldZ]);
  });
}

std::optional<Reading> judged(const TableSample& sample, const TableLayout& layout, const std::string& name) {
  if (!respectsCells(sample.table(), layout)) return std::nullopt;
  const BodyShape shape = judgeBody(layout.device, sample.figures(layout));
  if (!shape.isHuman()) return std::nullopt;
  // Columns that are one off give a body too, but one that lies down.
  return Reading{layout, name, shape.oddness + 0.2F * shape.lean};
}

std::vector<Grid> gridsFor(int joints, int width) {
  std::vector<Grid> grids;
  for (int stride = 3; stride <= kMostPerJoint; ++stride) {
    const int spare = width - joints * stride;
    for (int first = 0; first <= spare && spare <= kMostSpareColumns; ++first) {
      grids.push_back({first, stride, joints});
      if (stride <= 4) grids.push_back({first, stride, joints, true});
    }
  }
  return grids;
}

/// Those that give a human body, the likeliest first.
std::vector<Reading> readingsOf(const TableSample& sample, const HeaderJoints& header,
                                const std::optional<Device>& given) {
  const int width = sample.table().width();
  std::vector<Reading> readings;
  for (const auto& [name, device] : candidateDevices(given)) {
    TableLayout layout{device};
    if (header.keys.size() == device.joints.size() &&
        std::ranges::all_of(header.columns, &JointColumns::hasPosition)) {
      layout.joints = header.columns;
      if (auto reading = judged(sample, layout, name)) readings.push_back(std::move(*reading));
      continue;
    }
    for (const Grid& grid : gridsFor(static_cast<int>(device.joints.size()), width)) {
      for (int position = 0; position + 3 <= grid.stride; ++position) {
        grid.place(layout.joints, kFieldX, position, 3);
        std::optional<Reading> reading = judged(sample, layout, name);
        if (!reading) continue;
        const int unexplained = explainOthers(sample, grid, position, reading->layout);
        const int after = width - grid.first - grid.joints * grid.stride;
        reading->cost += 0.1F * static_cast<float>(unexplained) + 0.01F * static_cast<float>(grid.first) +
                         0.015F * static_cast<float>(after);
        readings.push_back(std::move(*reading));
      }
    }
  }
  std::ranges::stable_sort(readings, {}, &Reading::cost);
  return readings;
}

std::string described(const Reading& reading) {
  return fmt::format("{} with its first x in column {}", reading.name, reading.layout.joints[0][kFieldX] + 1);
}

[[noreturn]] void failUnreadable(const TableSample& sample, const HeaderJoints& header,
                                 const std::optional<Device>& given) {
  const NumericTable& table = sample.table();
  if (!given) {
    fail(table.where(0),
         fmt::format("the {} columns fit no built-in device, however they are read; give the tracker's "
                     "profile with --device, or {}",
                     table.width(), kNameTheColumns));
  }
  if (const std::vector<Reading> others = readingsOf(sample, header, {}); !others.empty()) {
    fail(table.where(0), fmt::format("the {} columns do not fit {}, but they do fit {}; give --device {}",
                                     table.width(), given->name, others[0].name, others[0].name));
  }
  if (table.width() < 3 * std::ssize(given->joints) && given->subsets.empty()) {
    fail(table.where(0), fmt::format("{} columns are too few for the {} joints of {}; give another --device",
                                     table.width(), given->joints.size(), given->name));
  }
  fail(table.where(0),
       fmt::format("no reading of the {} columns as the {} joints of {} gives a human body; they must be "
                   "positions, in the device's order. Give another --device, or {}",
                   table.width(), given->joints.size(), given->name, kNameTheColumns));
}

TableLayout layoutByShape(const TableSample& sample, const HeaderJoints& header,
                          const std::optional<Device>& given) {
  const std::vector<Reading> readings = readingsOf(sample, header, given);
  if (readings.empty()) failUnreadable(sample, header, given);
  const Reading& best = readings.front();
  for (const Reading& rival : readings) {
    if (rival.cost > best.cost + 0.04F || described(rival) == described(best)) continue;
    fail(sample.table().where(0),
         fmt::format("the columns could be {}, or {}; {}", described(best), described(rival),
                     rival.name == best.name ? kNameTheColumns : "give --device"));
  }
  return best.layout;
}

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

}  // namespace gestura::impl
