#include "binding.hpp"

namespace gestura::python {

void bindMotionFile(py::module_& module) {
  py::class_<MotionFile>(module, "MotionFile")
      .def_static("load", &MotionFile::load, Unlocked())
      .def_static(
          "name_of", [](const Path& file) { return Text(MotionFile::nameOf(file)); }, Unlocked())
      .def("times", &MotionFile::times)
      .def("sync_points", &MotionFile::syncPoints)
      .def("channels",
           [](const MotionFile& self) {
             std::vector<std::pair<Text, Text>> channels;
             for (const auto& [joint, type] : self.channels()) channels.emplace_back(joint, type);
             return channels;
           })
      .def("metadata",
           [](const MotionFile& self) {
             const std::map<std::string, std::string> metadata = self.metadata();
             return std::vector<std::pair<Text, Text>>(metadata.begin(), metadata.end());
           })
      .def(
          "encode",
          [](const MotionFile& self, double speed, std::size_t trimStart, std::size_t trimEnd, double scale,
             const std::map<std::string, std::string>& renamed) {
            return Bytes{self.encode({speed, trimStart, trimEnd, scale, renamed})};
          },
          Unlocked());
}

}  // namespace gestura::python
