#include "binding.hpp"

namespace gestura::python {
namespace {

constexpr py::ssize_t kJointFloats = 10;
static_assert(sizeof(JointPose) == kJointFloats * sizeof(float));

Floats arrayOf(const std::vector<JointPose>& pose) {
  return Floats({std::ssize(pose), kJointFloats}, reinterpret_cast<const float*>(pose.data()));
}

py::list jointsOf(const Rig& rig) {
  py::list joints;
  for (int joint = 0; joint < rig.jointCount(); ++joint)
    joints.append(py::make_tuple(Text(rig.jointName(joint)), rig.jointParent(joint), rig.jointNode(joint)));
  return joints;
}

py::list channelsOf(const Rig& rig) {
  py::list channels;
  for (const FaceChannel& channel : rig.faceChannels())
    channels.append(py::make_tuple(Text(channel.name), channel.joint, channel.target));
  return channels;
}

}  // namespace

void bindAssets(py::module_& module) {
  py::class_<Rig>(module, "Rig")
      .def_static("mannequin", &Rig::mannequin, Unlocked())
      .def_static(
          "load",
          [](const Path& file, const Path& mapping, const Path& skeleton, const Handler& warn) {
            return Rig::load(file, {mapping, skeleton, warn});
          },
          Unlocked())
      .def_static(
          "parse",
          [](const std::string& bytes, const std::string& name, const Handler& warn) {
            return Rig::parse(bytes, name, warn);
          },
          Unlocked())
      .def("joints", &jointsOf)
      .def("face_channels", &channelsOf)
      .def("find_bone", &Rig::findBone)
      .def("rest_pose", [](const Rig& rig) { return arrayOf(rig.restPose()); })
      .def("t_pose", [](const Rig& rig) { return arrayOf(rig.tPose()); })
      .def(
          "glb", [](const Rig& rig) { return Bytes{rig.glb()}; }, Unlocked())
      .def(
          "describe",
          [](const Rig& rig, const std::string& take) {
            return Text(rig.describe(ReportFormat::Json, take));
          },
          Unlocked());

  py::class_<Pack>(module, "Pack")
      .def_static("builtin", &Pack::builtin, Unlocked())
      .def_static(
          "load", [](const Path& path, const Handler& warn) { return Pack::load(path, warn); }, Unlocked())
      .def_static(
          "parse",
          [](const std::map<std::string, std::string>& files, const Handler& warn) {
            return Pack::parse(files, warn);
          },
          Unlocked());

  py::class_<Repertoire>(module, "Repertoire")
      .def(py::init([](const Rig& rig, const std::vector<Pack>& packs) {
        const WithoutGil unlocked;
        return Repertoire(rig, packs);
      }))
      .def(
          "describe", [](const Repertoire& self) { return Text(self.describe(ReportFormat::Json)); },
          Unlocked())
      .def(
          "prompt", [](const Repertoire& self, bool brief) { return Text(self.tagPrompt(brief)); },
          Unlocked())
      .def("save_sync", &saveSync, Unlocked())
      .def("restore_sync", &restoreSync, Unlocked());
}

}  // namespace gestura::python
