#include "binding.hpp"

namespace gestura::python {
namespace {

/// Position, orientation and state.
using JointRow = std::array<float, 8>;

using JointRows = std::vector<JointRow>;

/// Weights, orientation and points.
using FaceRow = std::tuple<std::vector<float>, std::array<float, 4>, std::vector<std::array<float, 3>>>;

/// Time, id, state, position, floor plane, joints, left hand, right hand and face.
using BodyRow = std::tuple<double, std::uint64_t, int, std::array<float, 3>, std::array<float, 4>, JointRows,
                           JointRows, JointRows, FaceRow>;

std::vector<TrackedJoint> trackedJointsOf(const JointRows& rows) {
  std::vector<TrackedJoint> joints;
  joints.reserve(rows.size());
  for (const auto& [x, y, z, qx, qy, qz, qw, tracking] : rows)
    joints.push_back({{x, y, z}, {qx, qy, qz, qw}, static_cast<JointTracking>(tracking)});
  return joints;
}

JointRows jointRowsOf(const std::vector<TrackedJoint>& joints) {
  JointRows rows;
  rows.reserve(joints.size());
  for (const auto& [p, q, state] : joints)
    rows.push_back({p[0], p[1], p[2], q[0], q[1], q[2], q[3], static_cast<float>(state)});
  return rows;
}

std::vector<JointsState> bodiesOf(const std::vector<BodyRow>& rows) {
  std::vector<JointsState> bodies;
  bodies.reserve(rows.size());
  for (const auto& [time, id, state, position, floor, joints, left, right, face] : rows) {
    const auto& [weights, orientation, points] = face;
    bodies.push_back({time,
                      id,
                      static_cast<SkeletonTracking>(state),
                      position,
                      floor,
                      trackedJointsOf(joints),
                      trackedJointsOf(left),
                      trackedJointsOf(right),
                      {weights, orientation, points}});
  }
  return bodies;
}

py::list rowsOf(const Recording& recording, int frame) {
  py::list rows;
  for (const JointsState& body : recording.frame(frame)) {
    rows.append(BodyRow(body.time, body.id, static_cast<int>(body.state), body.position, body.floorPlane,
                        jointRowsOf(body.joints), jointRowsOf(body.leftHand), jointRowsOf(body.rightHand),
                        FaceRow(body.face.weights, body.face.orientation, body.face.points)));
  }
  return rows;
}

py::object tupleOf(const std::optional<Calibration>& found) {
  if (!found) return py::none();
  return py::make_tuple(found->method == CalibrationMethod::TStance ? "t-stance" : "automatic", found->time,
                        found->sensorHeight, found->tiltDegrees);
}

py::list deviceJoints(const Device& device) {
  py::list joints;
  for (int joint = 0; joint < device.jointCount(); ++joint)
    joints.append(py::make_tuple(Text(device.jointName(joint)), device.jointParent(joint)));
  return joints;
}

void bindTrackers(py::module_& module) {
  py::class_<Device>(module, "Device")
      .def_static("load", &Device::load, Unlocked())
      .def_static("parse", &Device::parse, Unlocked())
      .def_static("builtin_names", &Device::builtinNames)
      .def("name", &Device::name)
      .def("joints", &deviceJoints)
      .def("hand_joint_names", &Device::handJointNames)
      .def("face_weight_names", &Device::faceWeightNames)
      .def("face_weight_named", &Device::faceWeightNamed)
      .def("face_point_names", &Device::facePointNames)
      .def("upright", &Device::upright);

  py::class_<Capture>(module, "Capture")
      .def(py::init([](const Device& device, bool mirror, double automaticAfter) {
        return Capture(device, {mirror, automaticAfter});
      }))
      .def(
          "attach",
          [](Capture& self, Character& character, const std::array<bool, 7>& parts) {
            return self.attach(character,
                               {parts[0], parts[1], parts[2], parts[3], parts[4], parts[5], parts[6]});
          },
          Unlocked())
      .def(
          "feed", [](Capture& self, const std::vector<BodyRow>& rows) { self.pass(bodiesOf(rows)); },
          Unlocked())
      .def("body_id", &Capture::bodyId)
      .def("calibration",
           [](const Capture& self, int character) { return tupleOf(self.calibration(character)); })
      .def("calibration_state",
           [](const Capture& self, int character) {
             return static_cast<int>(self.calibrationState(character));
           })
      .def("set_calibration_state",
           [](Capture& self, int state, int character) {
             self.setCalibrationState(static_cast<CalibrationState>(state), character);
           })
      .def("set_floor_offset", &Capture::setSensorFloorOffset);
}

void bindRecordings(py::module_& module) {
  py::class_<TakeWriter>(module, "TakeWriter")
      .def(py::init<const Path&, const Device&>())
      .def(
          "append", [](TakeWriter& self, const std::vector<BodyRow>& rows) { self.append(bodiesOf(rows)); },
          Unlocked());

  py::class_<Recording>(module, "Recording")
      .def_static(
          "load",
          [](const Path& file, const std::optional<Device>& device, const std::string& columns, double metres,
             double seconds, double rate, const Path& orientations, const Handler& warn) {
            return Recording::load(file, {device, columns, metres, seconds, rate, orientations, warn});
          },
          Unlocked())
      .def("device", &Recording::device)
      .def("frame_count", &Recording::frameCount)
      .def("frame", &rowsOf)
      .def("save", &Recording::saveTake, Unlocked());

  py::class_<SolvedRecording>(module, "SolvedRecording")
      .def(py::init([](const Recording& recording, bool mirror, std::optional<double> floorOffset, double fps,
                       const Handler& warn) {
        const WithoutGil unlocked;
        return SolvedRecording(recording, {mirror, floorOffset, fps, warn});
      }))
      .def("body_count", &SolvedRecording::bodyCount)
      .def("calibration",
           [](const SolvedRecording& self, int body) { return tupleOf(self.calibration(body)); })
      .def("report", [](const SolvedRecording& self, int body) { return Text(self.report(body)); })
      .def("bake", &SolvedRecording::bake, Unlocked());
}

}  // namespace

void bindCapture(py::module_& module) {
  bindTrackers(module);
  bindRecordings(module);
}

}  // namespace gestura::python
