#include "formats/recording/table/layout_search.hpp"

#include <fmt/core.h>

#include "formats/device/read_device.hpp"
#include "formats/recording/cell_value.hpp"
#include "formats/recording/draft.hpp"

namespace gestura::impl::inline formats {
namespace {

constexpr int kMostPerJoint = 16;
constexpr std::string_view kNameTheColumns =
    "describe a row with --columns, as in --columns time,body:x,y,z,state";

struct Candidate {
  TableLayout layout;
  std::string name;  ///< Of the device, or of its subset.
  float cost = 0;
};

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

std::optional<Candidate> judged(const TableSample& sample, const TableLayout& layout,
                                const std::string& name) {
  if (!respectsCells(sample.table(), layout)) return std::nullopt;
  const BodyShape shape = judgeBody(layout.device, sample.figures(layout));
  if (!shape.isHuman()) return std::nullopt;
  // Columns that are one off give a body too, but one that lies down.
  return Candidate{layout, name, shape.oddness + 0.2F * shape.lean};
}

/// Tells states before their positions from states after them: a column of ids or labels beside the joints
/// could pass for the first or last state, but would not go along with its neighbour.
float costOfEnds(const TableSample& sample, const Grid& grid, const TableLayout& layout) {
  const int after = sample.table().width() - grid.first - grid.joints * grid.stride;
  const float spare = 0.01F * static_cast<float>(grid.first) + 0.012F * static_cast<float>(after);
  const auto stateOf = [&](int joint) { return layout.joints[joint][kFieldState]; };
  if (stateOf(0) == kNoColumn) return spare;
  return spare + 0.02F * (sample.disagreement(stateOf(0), stateOf(1)) +
                          sample.disagreement(stateOf(grid.joints - 1), stateOf(grid.joints - 2)));
}

/// Those that give a human body, the likeliest first.
std::vector<Candidate> readingsOf(const TableSample& sample, const HeaderJoints& header,
                                  const std::optional<Device>& given) {
  const int width = sample.table().width();
  std::vector<Candidate> readings;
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
        std::optional<Candidate> reading = judged(sample, layout, name);
        if (!reading) continue;
        const int unexplained = explainOthers(sample, grid, position, reading->layout);
        // Some of the columns of another layout may look human by chance.
        if (unexplained > 0 && reading->cost > 0.75F * kMostOddness) continue;
        reading->cost += 0.1F * static_cast<float>(unexplained) + costOfEnds(sample, grid, reading->layout);
        readings.push_back(std::move(*reading));
      }
    }
  }
  std::ranges::stable_sort(readings, {}, &Candidate::cost);
  return readings;
}

std::string described(const Candidate& reading) {
  return fmt::format("{} with its first x in column {}", reading.name, reading.layout.joints[0][kFieldX] + 1);
}

[[noreturn]] void failUnreadable(const TableSample& sample, const HeaderJoints& header,
                                 const std::optional<Device>& given) {
  const NumericTable& table = sample.table();
  // Numbers in a strange form are the likelier cause.
  constexpr int kMostBlanks = 200;  // Each splits the row again.
  int blanks = 0;
  for (int column = kMostSpareColumns; column < table.width() - kMostSpareColumns; ++column) {
    if (!std::isnan(table.at(0, column))) continue;
    if (++blanks > kMostBlanks) break;
    if (std::ranges::any_of(table.text(0, column), isDigit)) table.number(0, column);
  }
  if (!given) {
    fail(table.where(0),
         fmt::format("the {} columns fit no built-in device, however they are read; give the tracker's "
                     "profile with --device, or {}",
                     table.width(), kNameTheColumns));
  }
  if (const std::vector<Candidate> others = readingsOf(sample, header, {}); !others.empty()) {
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

}  // namespace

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

std::map<std::string, Device> candidateDevices(const std::optional<Device>& given) {
  std::map<std::string, Device> devices;
  for (const Device& device : given ? std::vector{*given} : builtinDevices()) {
    // Without hips, too little shows which columns are which.
    if (!given && device.jointWith(kHipPoint) < 0) continue;
    devices.emplace(device.name, device);
    for (const JointSubset& subset : device.subsets)
      devices.emplace(subset.name, withJoints(device, subset.joints));
  }
  return devices;
}

TableLayout layoutByShape(const TableSample& sample, const HeaderJoints& header,
                          const std::optional<Device>& given) {
  const std::vector<Candidate> readings = readingsOf(sample, header, given);
  if (readings.empty()) failUnreadable(sample, header, given);
  const Candidate& best = readings.front();
  for (const Candidate& rival : readings) {
    if (rival.cost > best.cost + 0.04F || described(rival) == described(best)) continue;
    fail(sample.table().where(0),
         fmt::format("the columns could be {}, or {}; {}", described(best), described(rival),
                     rival.name == best.name ? kNameTheColumns : "give --device"));
  }
  return best.layout;
}

}  // namespace gestura::impl::inline formats
