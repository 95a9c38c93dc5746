#include "formats/recording/table/header_layout.hpp"

#include <fmt/core.h>

#include "core/text.hpp"
#include "formats/device/read_device.hpp"
#include "formats/recording/draft.hpp"

namespace gestura::impl::inline formats {
namespace {

std::ptrdiff_t countFound(const std::vector<int>& places) {
  return std::ranges::count_if(places, [](int place) { return place >= 0; });
}

/// Of two columns with one meaning, world coordinates win, and the state that is nearer to its position.
bool replaces(const NumericTable& table, int column, Field field, const JointColumns& joint) {
  if (joint[field] == kNoColumn) return true;
  if (field == kFieldState)
    return std::abs(column - joint[kFieldY]) < std::abs(joint[field] - joint[kFieldY]);
  return lowered(table.names()[column]).find("world") != std::string::npos;
}

/// A bare x, y, z and w are a quaternion, or a position and its confidence.
void settleBareW(const TableSample& sample, std::vector<JointColumns>& joints) {
  const auto hasBareW = [](const JointColumns& joint) {
    return joint[kFieldQw] != kNoColumn && joint[kFieldQx] == kNoColumn;
  };
  std::vector<JointColumns> turned = joints;
  for (JointColumns& joint : turned) {
    if (hasBareW(joint)) std::swap_ranges(&joint[kFieldX], &joint[kFieldQx], &joint[kFieldQx]);
  }
  if (sample.holdsQuaternions(turned)) joints = turned;
  for (JointColumns& joint : joints) {
    if (hasBareW(joint) && joint[kFieldState] == kNoColumn) std::swap(joint[kFieldQw], joint[kFieldState]);
  }
}

/// The one that knows the most of the names; of those, the one that misses the fewest.
Device likeliestDevice(const HeaderJoints& header) {
  return std::ranges::max(builtinDevices(), {}, [&](const Device& device) {
    return std::pair(countFound(matchNames(header, device)), -std::ssize(device.joints));
  });
}

}  // namespace

HeaderJoints headerJoints(const TableSample& sample) {
  const NumericTable& table = sample.table();
  HeaderJoints all;
  for (int column = 0; column < std::ssize(table.names()); ++column) {
    const ColumnName name = readColumnName(table.names()[column]);
    if (name.field >= kFieldTime || name.joint.empty()) continue;
    const auto place = std::ranges::find(all.keys, name.joint) - all.keys.begin();
    if (place == std::ssize(all.keys)) {
      all.keys.push_back(name.joint);
      all.columns.emplace_back();
    }
    if (replaces(table, column, name.field, all.columns[place])) all.columns[place][name.field] = column;
  }
  settleBareW(sample, all.columns);

  // Kinect's "leftHandState" says whether the hand is open.
  const auto withStates = std::ranges::count_if(
      all.columns, [](const JointColumns& joint) { return joint[kFieldState] != kNoColumn; });
  HeaderJoints header;
  for (std::size_t i = 0; i < all.keys.size(); ++i) {
    const JointColumns& joint = all.columns[i];
    if (std::count(&joint[kFieldX], &joint[kFieldQx], kNoColumn) == 1)
      header.incomplete.push_back(all.keys[i]);
    if (!joint.hasPosition() && !joint.hasOrientation()) continue;
    if (withStates <= 2) all.columns[i][kFieldState] = kNoColumn;
    header.keys.push_back(all.keys[i]);
    header.columns.push_back(all.columns[i]);
  }
  return header;
}

std::vector<int> matchNames(const HeaderJoints& header, const Device& device) {
  std::vector<int> places;
  places.reserve(device.joints.size());
  for (const DeviceJoint& joint : device.joints) {
    auto found = std::ranges::find(header.keys, jointKey(joint.name));
    for (const std::string& alias : joint.aliases) {
      if (found == header.keys.end()) found = std::ranges::find(header.keys, jointKey(alias));
    }
    places.push_back(found == header.keys.end() ? -1 : static_cast<int>(found - header.keys.begin()));
  }
  return places;
}

std::optional<TableLayout> layoutByNames(const HeaderJoints& header, const std::optional<Device>& given,
                                         const Location& where, const WarningHandler& onWarning) {
  const Device likeliest = likeliestDevice(header);
  const Device& device = given ? *given : likeliest;
  std::vector<int> places = matchNames(header, device);
  const std::ptrdiff_t named = std::ssize(header.keys);
  const std::ptrdiff_t found = countFound(places);
  if (found < named && countFound(matchNames(header, likeliest)) == named &&
      std::ranges::count(builtinDeviceNames(), device.name) > 0) {
    fail(where, fmt::format("the header names the joints of {0}, not those of {1}; give --device {0}",
                            likeliest.name, device.name));
  }

  // A few odd names do no harm where the others are in their usual places.
  bool inOrder = named == std::ssize(places) && 2 * found > named;
  for (int joint = 0; joint < std::ssize(places); ++joint)
    inOrder = inOrder && (places[joint] < 0 || places[joint] == joint);
  TableLayout layout;
  std::vector<int> present;
  for (int joint = 0; joint < std::ssize(places); ++joint) {
    if (inOrder) places[joint] = joint;
    if (places[joint] < 0 || !header.columns[places[joint]].hasPosition()) continue;
    present.push_back(joint);
    layout.joints.push_back(header.columns[places[joint]]);
  }
  layout.device = withJoints(device, present);
  if (!hasArms(layout.device)) return std::nullopt;
  for (const DeviceJoint& joint : device.joints) {
    if (std::ranges::count(header.incomplete, jointKey(joint.name)) > 0)
      warn(onWarning, where, fmt::format("{} lacks a column for x, y or z, and was left out", joint.name));
  }
  if (std::ssize(present) < std::min(named, std::ssize(places))) {
    warn(onWarning, where,
         fmt::format("only {} of the {} joints in the header are those of {}; the others are left out",
                     present.size(), named, device.name));
  }
  return layout;
}

void findNamedColumns(const NumericTable& table, TableLayout& layout) {
  int frame = kNoColumn;
  for (int column = 0; column < std::ssize(table.names()); ++column) {
    const Field field = readColumnName(table.names()[column]).field;
    const bool isNumeric =
        !std::isnan(table.at(table.height() / 2, column)) || !std::isnan(table.at(0, column));
    if (field == kFieldTime && isNumeric && layout.time == kNoColumn) layout.time = column;
    if (field == kFieldFrame && isNumeric && frame == kNoColumn) frame = column;
    if (field == kFieldBody && layout.body == kNoColumn) layout.body = column;
    if (lowered(table.names()[column]).find("floor") != std::string::npos) layout.floor.push_back(column);
  }
  if (layout.floor.size() != 4) layout.floor.clear();
  if (layout.time != kNoColumn || frame == kNoColumn) return;
  layout.time = frame;
  layout.countsFrames = true;
}

}  // namespace gestura::impl::inline formats
