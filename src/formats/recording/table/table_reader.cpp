#include <fmt/core.h>

#include <map>

#include "body/model/motion_limits.hpp"
#include "formats/file.hpp"
#include "formats/recording/body_shape.hpp"
#include "formats/recording/readers.hpp"
#include "formats/recording/table/table_layout.hpp"
#include "formats/size_limit.hpp"

namespace gestura::impl::inline formats {
namespace {

std::optional<Quat> orientationAt(const NumericTable& table, std::size_t row, const JointColumns& joint) {
  if (!joint.hasOrientation()) return std::nullopt;
  const auto at = [&](Field field) { return static_cast<float>(table.number(row, joint[field])); };
  return Quat(at(kFieldQw), at(kFieldQx), at(kFieldQy), at(kFieldQz));
}

std::pair<double, std::uint64_t> timeAndBody(const NumericTable& table, const TableLayout& layout,
                                             std::size_t row) {
  return {layout.time == kNoColumn ? NAN : table.number(row, layout.time),
          layout.body == kNoColumn ? 0 : bodyId(table.text(row, layout.body))};
}

StateScale stateScaleOf(const NumericTable& table, const TableLayout& layout) {
  double highest = 0;
  for (const JointColumns& joint : layout.joints) {
    for (std::size_t row = 0; row < table.height() && joint[kFieldState] != kNoColumn; ++row)
      highest = std::max(highest, table.number(row, joint[kFieldState]));
  }
  return {layout.device, highest};
}

void moveFirstToW(std::vector<BodyFrame>& frames) {
  for (BodyFrame& frame : frames) {
    for (JointSample& joint : frame.joints) {
      if (std::optional<Quat>& q = joint.orientation) q = Quat(q->x, q->y, q->z, q->w);
    }
  }
}

/// Without a header, w goes where it makes the orientations follow the limbs.
void settleOrder(Recording& recording, const WarningHandler& onWarning) {
  std::vector<BodyFrame> sample = spread(recording.frames, kFiguresToJudge * 4);
  const float wLast = boneAlignment(recording.device, sample);
  moveFirstToW(sample);
  const float wFirst = boneAlignment(recording.device, sample);
  if (std::abs(wFirst - wLast) < 0.01F ? recording.device.scalarFirst : wFirst > wLast)
    moveFirstToW(recording.frames);
  if (std::max(wFirst, wLast) > 0.95F) return;
  warn(onWarning, {recording.file},
       "the orientations do not follow the limbs, and were left out; --columns keeps them");
  for (BodyFrame& frame : recording.frames) {
    for (JointSample& joint : frame.joints) joint.orientation.reset();
  }
}

/// Rows pair up by their time and body or, for want of those, by their place.
void addOrientations(Recording& recording, const std::filesystem::path& path,
                     const WarningHandler& onWarning) {
  const std::string file = toUtf8(path);
  const std::string bytes = readFile(path, kMotionSizeLimit);
  const NumericTable table(asText(bytes, file), file, onWarning);
  const TableLayout layout = orientationLayout(table, recording.device);
  std::map<std::pair<double, std::uint64_t>, std::size_t> rows;
  for (std::size_t row = 0; row < table.height(); ++row) {
    if (const auto key = timeAndBody(table, layout, row); !std::isnan(key.first)) rows[key] = row;
  }
  const auto rowOf = [&](const BodyFrame& frame) {
    return std::isnan(frame.time) ? rows.end() : rows.find({frame.time, frame.id});
  };
  const bool byTime =
      2 * std::ranges::count_if(recording.frames,
                                [&](const BodyFrame& frame) { return rowOf(frame) != rows.end(); }) >
      std::ssize(recording.frames);
  if (!byTime && table.height() != recording.frames.size()) {
    fail({file}, fmt::format("its {} rows match the {} of {} neither in time nor in number", table.height(),
                             recording.frames.size(), recording.file));
  }
  for (std::size_t index = 0; index < recording.frames.size(); ++index) {
    BodyFrame& frame = recording.frames[index];
    if (byTime && rowOf(frame) == rows.end()) continue;
    for (std::size_t joint = 0; joint < frame.joints.size(); ++joint)
      frame.joints[joint].orientation =
          orientationAt(table, byTime ? rowOf(frame)->second : index, layout.joints[joint]);
  }
  if (!layout.orderKnown) settleOrder(recording, onWarning);
}

}  // namespace

Draft readTable(std::string_view text, const std::string& file, const RecordingHints& hints,
                const std::filesystem::path& companion) {
  const NumericTable table(text, file, hints.onWarning);
  const TableLayout layout = layoutOf(table, hints);
  const StateScale stateOf = stateScaleOf(table, layout);
  Draft draft{.recording = {file, layout.device}, .countsFrames = layout.countsFrames};
  if (layout.time != kNoColumn && !table.names().empty()) draft.clock = table.names()[layout.time];
  for (std::size_t row = 0; row < table.height(); ++row) {
    const auto [time, body] = timeAndBody(table, layout, row);
    BodyFrame& frame = draft.add(table.where(row).line, time);
    frame.id = body;
    for (int i = 0; i < std::ssize(layout.floor); ++i)
      frame.floorPlane[i] = static_cast<float>(table.number(row, layout.floor[i]));
    frame.joints.reserve(layout.joints.size());
    for (const JointColumns& joint : layout.joints) {
      frame.joints.push_back({{table.number(row, joint[kFieldX]), table.number(row, joint[kFieldY]),
                               table.number(row, joint[kFieldZ])},
                              orientationAt(table, row, joint),
                              joint[kFieldState] == kNoColumn ? JointTracking::Tracked
                                                              : stateOf(table.at(row, joint[kFieldState]))});
    }
  }
  if (!layout.orderKnown) settleOrder(draft.recording, hints.onWarning);
  if (!hints.orientations.empty()) {
    addOrientations(draft.recording, hints.orientations, hints.onWarning);
  } else if (!companion.empty()) {
    try {
      addOrientations(draft.recording, companion, hints.onWarning);
    } catch (const Error& error) {
      warn(hints.onWarning, {}, fmt::format("{}; its orientations were left out", error.what()));
    }
  }
  return draft;
}

}  // namespace gestura::impl::inline formats
