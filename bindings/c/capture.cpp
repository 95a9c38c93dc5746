#include "gestura/capture.hpp"

#include "handles.hpp"

using namespace gestura;
using namespace gestura::impl::c;

struct gestura_capture {
  Capture capture;
  std::vector<JointsState> states;
};

namespace gestura::impl::c {
namespace {

void readTrackedJoints(std::span<const gestura_tracked_joint> given, std::vector<TrackedJoint>& joints) {
  joints.clear();
  for (const gestura_tracked_joint& joint : given) {
    joints.push_back(
        {std::to_array(joint.position), std::to_array(joint.orientation),
         static_cast<JointTracking>(upTo(GESTURA_TRACKED, joint.state, "the state of a joint"))});
  }
}

void readTrackedFace(const gestura_tracked_face& given, TrackedFace& face) {
  const std::span<const float> weights = listOf(given.weights, given.weight_count, "weights");
  face.weights.assign(weights.begin(), weights.end());
  face.orientation = std::to_array(given.orientation);
  face.points.resize(listOf(given.points, given.point_count, "points").size());
  for (std::size_t i = 0; i < face.points.size(); ++i)
    std::copy_n(given.points + 3 * i, 3, face.points[i].begin());
}

}  // namespace

std::span<const JointsState> readBodies(const gestura_body* bodies, std::int32_t count,
                                        std::vector<JointsState>& states) {
  if (listOf(bodies, count, "bodies").empty()) return {};
  if (std::ssize(states) < count) states.resize(count);
  // Their stride is that of the caller's header.
  const char* next = reinterpret_cast<const char*>(bodies);
  for (JointsState& state : std::span(states).first(count)) {
    const gestura_body body = fieldsOf(reinterpret_cast<const gestura_body*>(next), "a body");
    next += bodies->struct_size;
    state.time = body.time;
    state.id = body.id;
    state.state = static_cast<SkeletonTracking>(upTo(GESTURA_TRACKED, body.state, "the state of a body"));
    state.position = std::to_array(body.position);
    state.floorPlane = std::to_array(body.floor_plane);
    readTrackedJoints(listOf(body.joints, body.joint_count, "joints"), state.joints);
    const auto hand = [&](const gestura_tracked_joint* joints) {
      return listOf(joints, joints != nullptr ? body.hand_joint_count : 0, "a hand");
    };
    readTrackedJoints(hand(body.left_hand), state.leftHand);
    readTrackedJoints(hand(body.right_hand), state.rightHand);
    readTrackedFace(body.face != nullptr ? *body.face : gestura_tracked_face{}, state.face);
  }
  return std::span(states).first(count);
}

gestura_calibration calibrationOf(const Calibration& found) {
  return {0,          GESTURA_CALIBRATED, found.method == CalibrationMethod::TStance ? 1 : 0,
          found.time, found.sensorHeight, found.tiltDegrees};
}

}  // namespace gestura::impl::c

namespace {

const Device& deviceOf(const gestura_device* handle) { return given(handle, "device").device; }

std::vector<std::string> deviceList(const gestura_device* handle, int32_t list) {
  const Device& device = deviceOf(handle);
  if (upTo(GESTURA_FACE_POINTS, list, "list") == GESTURA_HAND_JOINTS) return device.handJointNames();
  return list == GESTURA_FACE_WEIGHTS ? device.faceWeightNames() : device.facePointNames();
}

auto& captureOf(auto* handle) { return given(handle, "capture").capture; }

}  // namespace

gestura_status gestura_device_load(const char* name_or_path, gestura_device** device) {
  return created(device, [&] { return gestura_device{Device::load(textOf(name_or_path, "name_or_path"))}; });
}

gestura_status gestura_device_parse(const char* json, gestura_device** device) {
  return created(device, [&] { return gestura_device{Device::parse(textOf(json, "json"))}; });
}

void gestura_device_free(gestura_device* device) { delete device; }

gestura_status gestura_device_name(const gestura_device* device, char* buffer, size_t capacity,
                                   size_t* size) {
  return written({buffer, capacity, size}, [&] { return deviceOf(device).name(); });
}

int32_t gestura_device_joint_count(const gestura_device* device) {
  return guarded([&] { return deviceOf(device).jointCount(); });
}

gestura_status gestura_device_joint_name(const gestura_device* device, int32_t joint, char* buffer,
                                         size_t capacity, size_t* size) {
  return written({buffer, capacity, size}, [&] { return deviceOf(device).jointName(joint); });
}

gestura_status gestura_device_joint_parent(const gestura_device* device, int32_t joint, int32_t* parent) {
  return guarded([&] { given(parent, "parent") = deviceOf(device).jointParent(joint); });
}

int32_t gestura_device_list_count(const gestura_device* device, int32_t list) {
  return guarded([&] { return static_cast<int>(deviceList(device, list).size()); });
}

gestura_status gestura_device_list_name(const gestura_device* device, int32_t list, int32_t index,
                                        char* buffer, size_t capacity, size_t* size) {
  return written({buffer, capacity, size}, [&] {
    const std::vector<std::string> names = deviceList(device, list);
    return names[indexIn(names.size(), index, "name")];
  });
}

gestura_status gestura_capture_create(const gestura_device* device, const gestura_capture_options* options,
                                      gestura_capture** capture) {
  return created(capture, [&] {
    const gestura_capture_options fields = fieldsOf(options, "options");
    LiveCaptureOptions chosen{.mirror = fields.mirror != 0};
    if (fields.automatic_after != 0) chosen.automaticAfter = fields.automatic_after;
    return gestura_capture{Capture(deviceOf(device), chosen)};
  });
}

void gestura_capture_free(gestura_capture* capture) { delete capture; }

gestura_status gestura_capture_attach(gestura_capture* capture, gestura_character* character, int32_t parts,
                                      int32_t* seat) {
  return guarded([&] {
    const auto has = [all = upTo(GESTURA_WHOLE_BODY | GESTURA_NOT_FINGERS | GESTURA_NOT_FACE, parts,
                                 "parts")](int part) { return (all & part) != 0; };
    const int taken = captureOf(capture).attach(
        *given(character, "character").character,
        {has(GESTURA_LEFT_ARM), has(GESTURA_RIGHT_ARM), has(GESTURA_HEAD), has(GESTURA_TORSO),
         has(GESTURA_LEGS), !has(GESTURA_NOT_FINGERS), !has(GESTURA_NOT_FACE)});
    if (seat != nullptr) *seat = taken;
  });
}

gestura_status gestura_capture_pass(gestura_capture* capture, const gestura_body* bodies, int32_t count) {
  return guarded([&] { captureOf(capture).pass(readBodies(bodies, count, capture->states)); });
}

gestura_status gestura_capture_body_id(const gestura_capture* capture, int32_t seat, uint64_t* id) {
  return guarded([&] {
    const std::optional<std::uint64_t> followed = captureOf(capture).bodyId(seat);
    given(id, "id") = followed.value_or(0);
    return followed ? GESTURA_OK : GESTURA_NONE;
  });
}

gestura_status gestura_capture_calibration(const gestura_capture* capture, int32_t seat,
                                           gestura_calibration* calibration) {
  return guarded([&] {
    const std::optional<Calibration> found = captureOf(capture).calibration(seat);
    const auto state = static_cast<std::int32_t>(captureOf(capture).calibrationState(seat));
    fill(calibration, found ? calibrationOf(*found) : gestura_calibration{.state = state}, "calibration");
  });
}

gestura_status gestura_capture_set_calibration_state(gestura_capture* capture, int32_t seat, int32_t state) {
  return guarded([&] {
    captureOf(capture).setCalibrationState(
        static_cast<CalibrationState>(upTo(GESTURA_CALIBRATED, state, "state")), seat);
  });
}

gestura_status gestura_capture_set_floor_offset(gestura_capture* capture, const double* metres) {
  return guarded([&] {
    captureOf(capture).setSensorFloorOffset(metres == nullptr ? std::nullopt : std::optional(*metres));
  });
}
