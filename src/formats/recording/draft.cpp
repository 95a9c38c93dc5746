#include "formats/recording/draft.hpp"

#include <fmt/core.h>

#include <charconv>

#include "core/diagnostics.hpp"
#include "formats/model/limits.hpp"
#include "formats/recording/body_shape.hpp"
#include "formats/recording/clock.hpp"

namespace gestura::impl::inline formats {
namespace {

bool hasBody(const BodyFrame& frame) { return frame.state == SkeletonTracking::Tracked; }

/// Trackers write zeros for what they do not see. Only a pelvis can really be at the origin.
void dropUnseen(BodyFrame& frame, const Device& device) {
  bool seen = frame.hasHandsOrFace();
  for (std::size_t index = 0; index < frame.joints.size(); ++index) {
    JointSample& joint = frame.joints[index];
    const bool placed = isPlaced(joint.position);
    if (!placed && (joint.position != Vec3(0) || device.joints[index].role != kPelvisPoint)) joint = {};
    const float length = joint.orientation ? glm::length(*joint.orientation) : 0;
    if (!(std::abs(length - 1) < 0.1F)) joint.orientation.reset();
    seen = seen || (placed && joint.state != JointTracking::NotTracked);
  }
  if (!seen && hasBody(frame)) frame.state = SkeletonTracking::NotTracked;
  if (!hasBody(frame)) frame.joints.clear();
  if (!isSane(glm::length(frame.floorPlane))) frame.floorPlane = Vec4(0);
  if (!isPlaced(frame.position)) frame.position = Vec3(0);
}

std::vector<JointCloud> someFigures(const std::vector<BodyFrame>& frames) {
  std::vector<const BodyFrame*> bodies;
  for (const BodyFrame& frame : frames) {
    const auto isSeen = [](const JointSample& joint) { return isPlaced(joint.position); };
    if (std::ranges::any_of(frame.joints, isSeen)) bodies.push_back(&frame);
  }
  std::vector<JointCloud> figures;
  for (const BodyFrame* frame : spread(bodies, kFiguresToJudge)) {
    JointCloud& figure = figures.emplace_back();
    for (const JointSample& joint : frame->joints) figure.push_back(joint.position);
  }
  return figures;
}

double unitOf(const Draft& draft, const RecordingHints& hints) {
  const Recording& recording = draft.recording;
  const std::vector<JointCloud> figures = someFigures(recording.frames);
  if (figures.empty()) return hints.metresPerUnit > 0 ? hints.metresPerUnit : 1;
  if (isInImageSpace(recording.device, figures)) fail({recording.file}, kImageLandmarks);
  if (hints.metresPerUnit > 0) return hints.metresPerUnit;
  if (draft.metresPerUnit > 0) return draft.metresPerUnit;
  const float size = judgeBody(recording.device, figures).size;
  for (const double unit : {1.0, 0.01, 0.001}) {
    if (size * unit > 0.5 && size * unit < 1.6) return unit;
  }
  constexpr float kAdultHeight = 1.7F;
  fail({recording.file},
       fmt::format("the body is about {:.3g} units tall, which fits neither metres, centimetres nor "
                   "millimetres; give --units",
                   size * kAdultHeight));
}

/// Further apart than anyone moves between two frames.
bool areTwoPeople(const BodyFrame& a, const BodyFrame& b, const Device& device) {
  if (!hasBody(a) || !hasBody(b)) return false;
  const int shoulder = device.jointWith(kShoulderPoint);
  if (shoulder < 0) return false;
  const Vec3 here = a.joints[shoulder].position;
  const Vec3 there = b.joints[shoulder].position;
  return isPlaced(here) && isPlaced(there) && glm::distance(here, there) > 0.3F;
}

/// Gives the bodies of one moment one time and different ids. Of a repeated frame, the last stays.
std::vector<BodyFrame> gatherMoments(std::vector<BodyFrame> frames, const Recording& recording) {
  constexpr Seconds kTogether = 0.003;  // Some recorders stamp each body as they write it.
  std::vector<BodyFrame> gathered;
  std::ptrdiff_t first = 0;
  const auto withId = [&](std::uint64_t id) {
    return std::ranges::find(gathered.begin() + first, gathered.end(), id, &BodyFrame::id);
  };
  for (BodyFrame& frame : frames) {
    const bool nobody = frame.state == SkeletonTracking::NotTracked;
    const Seconds since = gathered.empty() ? 1 : frame.time - gathered[first].time;
    if (since > kTogether || (since > 0 && (nobody || withId(frame.id) != gathered.end()))) {
      first = std::ssize(gathered);
    } else if (nobody) {
      continue;
    } else {
      frame.time = gathered[first].time;
      if (gathered[first].state == SkeletonTracking::NotTracked) gathered.pop_back();
      auto twin = withId(frame.id);
      while (twin != gathered.end() && areTwoPeople(*twin, frame, recording.device))
        twin = withId(++frame.id);
      if (twin != gathered.end()) gathered.erase(twin);
    }
    gathered.push_back(std::move(frame));
    if (!kBodyLimit.allows(std::ssize(gathered) - first)) kBodyLimit.refuse({recording.file});
  }
  return gathered;
}

}  // namespace

BodyFrame& Draft::add(int line, double time) {
  lines.push_back(line);
  if (!kFrameLimit.allows(lines.size())) kFrameLimit.refuse({recording.file});
  return recording.frames.emplace_back(BodyFrame{.time = time});
}

Recording finish(Draft draft, const RecordingHints& hints) {
  Recording& recording = draft.recording;
  if (recording.frames.empty()) fail({recording.file}, "the recording has no frames");
  for (BodyFrame& frame : recording.frames) dropUnseen(frame, recording.device);
  if (std::ranges::none_of(recording.frames, hasBody)) {
    fail({recording.file},
         fmt::format("nobody is tracked in any of its {} frames; record again with a person in view",
                     recording.frames.size()));
  }
  const auto unit = static_cast<float>(unitOf(draft, hints));
  for (BodyFrame& frame : recording.frames) {
    for (JointSample& joint : frame.joints) joint.position *= unit;
    for (std::vector<JointSample>& hand : frame.hands) {
      for (JointSample& joint : hand) joint.position *= unit;
    }
    frame.position *= unit;
    frame.floorPlane.w *= unit;
  }
  setClock(draft, hints);
  recording.frames = gatherMoments(std::move(recording.frames), recording);
  return std::move(recording);
}

std::uint64_t bodyId(std::string_view text) {
  if (text.ends_with(".0")) text.remove_suffix(2);
  std::uint64_t id = 0;
  const auto result = std::from_chars(text.data(), text.data() + text.size(), id);
  if (result.ec == std::errc() && result.ptr == text.data() + text.size()) return id;
  for (const unsigned char c : text) id = id * 257 + c;
  return id;
}

Device withJoints(const Device& device, std::vector<int> joints) {
  return subsetOf(device, {device.name, std::move(joints)});
}

bool hasArms(const Device& device) {
  return std::ranges::all_of(std::array{kShoulderPoint, kElbowPoint, kWristPoint}, [&](Point point) {
    return device.jointWith(point) >= 0 && device.jointWith(onSide(kRight, point)) >= 0;
  });
}

StateScale::StateScale(const Device& device, double highest)
    : unused_(highest <= 0), inferredFrom_(device.inferredFrom), trackedFrom_(device.trackedFrom) {
  const auto scaleOf = [](double value) { return value <= 1 ? 1.0 : value <= 3 ? 2.0 : 100.0; };
  if (scaleOf(highest) == scaleOf(trackedFrom_)) return;
  inferredFrom_ = 0.25 * scaleOf(highest);
  trackedFrom_ = 0.6 * scaleOf(highest);
}

JointTracking StateScale::operator()(double confidence) const {
  if (unused_ || confidence >= trackedFrom_) return JointTracking::Tracked;
  return confidence >= inferredFrom_ ? JointTracking::Inferred : JointTracking::NotTracked;
}

}  // namespace gestura::impl::inline formats
