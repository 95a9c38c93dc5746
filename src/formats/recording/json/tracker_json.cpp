#include <fmt/core.h>

#include <utility>

#include "formats/device/read_device.hpp"
#include "formats/recording/cell_value.hpp"
#include "formats/recording/column_name.hpp"
#include "formats/recording/json/json_record.hpp"
#include "formats/recording/json/mediapipe_json.hpp"

namespace gestura::impl::inline formats {
namespace {

/// Zero for a key that is missing.
Vec4 keyed(const JsonRecord& record, const Json& object, std::initializer_list<const char*> keys) {
  Vec4 values(0);
  int index = 0;
  for (const char* key : keys) {
    const auto found = object.find(key);
    values[index++] = found == object.end() ? 0 : static_cast<float>(record.number(*found, key));
  }
  return values;
}

double confidenceIn(const JsonRecord& record, const Json& joint) {
  const Json* confidence = member(joint, {"trackingState", "confidence", "visibility"});
  return confidence != nullptr ? record.number(*confidence, "a joint's confidence") : NAN;
}

/// A number, perhaps in quotes, or a time of day.
std::optional<double> scalarOf(const Json& value) {
  if (value.is_number()) return value.get<double>();
  if (!value.is_string()) return std::nullopt;
  const std::string text = value.get<std::string>();
  return valueOf(text.substr(text.find(' ') + 1));
}

}  // namespace

TrackerJson::TrackerJson(const std::string& file, const RecordingHints& hints)
    : given_(hints.device), onWarning_(hints.onWarning), draft_{.recording = {file}, .countsFrames = true} {}

double TrackerJson::timeOf(const JsonRecord& record) {
  std::optional<double> frame;
  for (auto entry = record.value.begin(); record.value.is_object() && entry != record.value.end(); ++entry) {
    const std::optional<double> value = scalarOf(unwrapped(*entry));
    const Field field = value ? readColumnName(entry.key()).field : kFieldOther;
    if (field == kFieldFrame && !frame) frame = value;
    if (field != kFieldTime || (!draft_.clock.empty() && entry.key() != draft_.clock)) continue;
    if (std::exchange(draft_.countsFrames, false)) {
      for (BodyFrame& earlier : draft_.recording.frames) earlier.time = NAN;
      draft_.clock = entry.key();
      draft_.secondsPerUnit = draft_.clock == "record_timestamp" ? 1e-3
                              : draft_.clock == "timestamp_usec" ? 1e-6
                                                                 : 0;
    }
    return *value;
  }
  return draft_.countsFrames ? frame.value_or(static_cast<double>(record.index)) : NAN;
}

BodyFrame& TrackerJson::addBody(const JsonRecord& record, const std::string& device) {
  if (device_.empty()) {
    device_ = device;
    draft_.recording.device = readDevice(device);
    // A profile with the same joints may stand in for the built-in one.
    if (given_ && given_->joints.size() != draft_.recording.device.joints.size())
      fail({record.file},
           fmt::format("this is a recording of {}, not of {}; leave --device out", device, given_->name));
    if (given_) draft_.recording.device = *given_;
  }
  if (device != device_)
    record.reject(fmt::format("a body of {} follows those of {}; split the file", device, device_));
  return draft_.add(record.line, time_);
}

void TrackerJson::addJoint(Vec3 position, std::optional<Quat> orientation, double confidence) {
  draft_.recording.frames.back().joints.push_back({position, orientation, JointTracking::Tracked});
  confidences_.push_back(confidence);
}

void TrackerJson::addAzureBody(const JsonRecord& record, const Json& body) {
  BodyFrame& frame = addBody(record, "azure-kinect");
  if (const Json* id = member(body, {"body_id"})) frame.id = record.id(*id);
  const std::size_t count = draft_.recording.device.joints.size();
  const std::span<const Json> positions = record.list(body["joint_positions"], count, "joint_positions");
  const Json* turns = member(body, {"joint_orientations"});
  const Json* levels = member(body, {"confidence_levels", "joint_confidences", "joint_confidence"});
  for (std::size_t joint = 0; joint < count; ++joint) {
    const Vec4 q = turns != nullptr ? record.numbers(record.list(*turns, count, "joint_orientations")[joint],
                                                     4, "an orientation")
                                    : Vec4(0);
    addJoint(record.numbers(positions[joint], 3, "a position"), Quat(q[0], q[1], q[2], q[3]),
             levels != nullptr
                 ? record.number(record.list(*levels, count, "the confidences")[joint], "a confidence")
                 : NAN);
  }
}

void TrackerJson::addKinectronBody(const JsonRecord& record, const Json& body) {
  const Json* skeleton = member(body, {"skeleton"});
  const Json* joints = member(skeleton != nullptr ? *skeleton : body, {"joints"});
  const Json* tracked = member(body, {"tracked"});
  if (joints == nullptr || joints->empty() || (tracked != nullptr && *tracked == false)) return;
  BodyFrame& frame = addBody(record, joints->size() == 32 ? "azure-kinect" : "kinect-v2");
  if (const Json* id = member(body, {"trackingId", "id", "bodyIndex"})) frame.id = record.id(*id);
  if (const Json* floor = member(record.value, {"floorClipPlane"}))
    frame.floorPlane = keyed(record, *floor, {"x", "y", "z", "w"});
  for (const Json& joint : record.list(*joints, draft_.recording.device.joints.size(), "joints")) {
    if (!joint.contains("cameraX"))
      record.reject("a joint has no cameraX, as Kinectron's have; write other joints as a take or a table");
    const Vec4 q = keyed(record, joint, {"orientationW", "orientationX", "orientationY", "orientationZ"});
    addJoint(keyed(record, joint, {"cameraX", "cameraY", "cameraZ"}), Quat(q[0], q[1], q[2], q[3]),
             confidenceIn(record, joint));
  }
}

void TrackerJson::addLandmarks(const JsonRecord& record, const Json& landmarks) {
  if (const Json* inner = member(landmarks, {"landmark"})) return addLandmarks(record, *inner);
  if (landmarks.empty()) return;
  if (!landmarks.is_array()) record.reject("the landmarks must be a list");
  // A landmark has up to five numbers, so anything longer is a person.
  if (landmarks[0].is_array() && (landmarks[0].size() > 5 || landmarks[0].empty())) {
    for (const Json& person : landmarks) addLandmarks(record, person);
    return;
  }
  const std::vector<BodyFrame>& frames = draft_.recording.frames;
  const std::uint64_t id = frames.size() - firstOfRecord_;
  addBody(record, "mediapipe").id = id;
  for (const Json& point : record.list(landmarks, draft_.recording.device.joints.size(), "the landmarks")) {
    if (point.is_object()) {
      addJoint(keyed(record, point, {"x", "y", "z"}), {}, confidenceIn(record, point));
      continue;
    }
    if (!point.is_array() || point.size() < 3)
      record.reject("a landmark must be [x, y, z, visibility], or an object with those keys");
    const auto at = [&](std::size_t index) {
      return index < point.size() ? record.number(point[index], "a landmark") : NAN;
    };
    addJoint({at(0), at(1), at(2)}, {}, at(3));
  }
}

void TrackerJson::addMediaPipe(const JsonRecord& record, const Json& frame) {
  const MediaPipeJson result(record, frame);
  std::vector<BodyFrame>& frames = draft_.recording.frames;
  const std::size_t firstJoint = confidences_.size();
  if (const Json* world = result.worldPoses()) {
    recognised_ = true;
    addLandmarks(record, *world);
    // MediaPipe is often sure of a wrist that is outside its picture.
    for (std::size_t i = firstJoint; i < confidences_.size(); ++i) {
      const std::size_t count = draft_.recording.device.joints.size();
      if (result.isOutOfPicture((i - firstJoint) / count, (i - firstJoint) % count)) unpictured_.push_back(i);
    }
  } else if (const Json* other = member(frame, {"landmarks", "poseLandmarks", "pose_landmarks", "image"});
             other != nullptr && other->is_structured() && !result.hasHandsOrFace()) {
    // Some scripts keep the world landmarks under such a name. The real image landmarks are refused later.
    if (!frame.contains("world")) addLandmarks(record, *other);
  }
  if (!result.hasHandsOrFace()) return;
  if (frames.size() == firstOfRecord_) {
    addBody(record, "mediapipe").joints.resize(draft_.recording.device.joints.size());
    confidences_.resize(confidences_.size() + draft_.recording.device.joints.size(), NAN);
  }
  if (!result.addHandsAndFaces(draft_.recording.device, std::span(frames).subspan(firstOfRecord_)) &&
      !std::exchange(lacksAspect_, true)) {
    warn(
        onWarning_, {record.file, record.line},
        R"(the picture is taken to be 4:3, which shapes the hands and the face; give each frame its "aspect")");
  }
}

void TrackerJson::add(const JsonRecord& record) {
  time_ = timeOf(record);
  firstOfRecord_ = draft_.recording.frames.size();
  const Json* result = member(record.value, {"result", "results"});
  const Json& frame = result != nullptr ? *result : record.value;
  if (const Json* bodies = member(frame, {"bodies"})) {
    recognised_ = true;
    for (const Json& body : *bodies)
      body.contains("joint_positions") ? addAzureBody(record, body) : addKinectronBody(record, body);
  } else if (member(frame, {"joints", "skeleton", "tracked"}) != nullptr) {
    recognised_ = true;
    addKinectronBody(record, frame);
  } else {
    addMediaPipe(record, frame);
  }
  recognised_ = recognised_ || frame.contains("world");
  if (draft_.recording.frames.size() == firstOfRecord_)
    draft_.add(record.line, time_).state = SkeletonTracking::NotTracked;
}

Draft TrackerJson::finish() {
  if (device_.empty() && !recognised_) {
    fail({draft_.recording.file},
         "found no frames in this JSON; a recording is a take, Azure's offline_processor output, "
         "Kinectron's bodies or MediaPipe's world landmarks");
  }
  double highest = 0;
  for (const double confidence : confidences_) highest = std::max(highest, confidence);
  // Depth sensors number their states, even in a file in which no joint gets past "inferred".
  const StateScale stateOf(draft_.recording.device, highest > 0 && device_ != "mediapipe" ? 2 : highest);
  auto confidence = confidences_.begin();
  auto unpictured = unpictured_.begin();
  for (BodyFrame& frame : draft_.recording.frames) {
    for (JointSample& joint : frame.joints) {
      if (!std::isnan(*confidence)) joint.state = stateOf(*confidence);
      if (unpictured != unpictured_.end() && std::cmp_equal(*unpictured, confidence - confidences_.begin())) {
        joint.state = std::min(joint.state, JointTracking::Inferred);
        ++unpictured;
      }
      ++confidence;
    }
  }
  return std::move(draft_);
}

}  // namespace gestura::impl::inline formats
