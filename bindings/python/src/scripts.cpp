#include "binding.hpp"

namespace gestura::python {

void bindScripts(py::module_& module) {
  py::class_<Settings>(module, "Settings")
      .def(py::init())

      .def("set_options",
           [](Settings& self, const std::vector<std::pair<std::string, std::string>>& options) {
             self.setOptions(options);
           });

  module.def("is_block", [](std::string_view text) { return scriptFormatOf(text).has_value(); });

  py::class_<Script>(module, "Script")
      .def_static(
          "load", [](const Path& file, const Handler& warn) { return Script::load(file, warn); }, Unlocked())
      .def_static(
          "parse", [](const std::string& text, const Handler& warn) { return Script::parse(text, warn); },
          Unlocked())
      .def("voiced", &Script::voiced, Unlocked())
      .def(
          "bml", [](const Script& self) { return Text(self.text(ScriptFormat::Bml)); }, Unlocked())
      .def(
          "json", [](const Script& self) { return Text(self.text(ScriptFormat::Json)); }, Unlocked())
      .def("save", &Script::save, Unlocked());

  py::class_<SpeechRules>(module, "SpeechRules")
      .def_static("builtin", &SpeechRules::builtin)
      .def_static("none", &SpeechRules::none)
      .def_static("load", &SpeechRules::load, Unlocked())
      .def_static("parse", &SpeechRules::parse, Unlocked());

  py::class_<Speech>(module, "Speech")
      .def(py::init<std::string>())
      .def_static("load", &Speech::load, Unlocked())
      .def(
          "load_audio", [](Speech& self, const Path& file, int rate) { self.loadAudio(file, rate); },
          Unlocked())
      .def("set_audio",
           [](Speech& self, std::string bytes, int rate) { self.setAudio(std::move(bytes), rate); })
      .def(
          "load_timings", [](Speech& self, const Path& file) { self.loadTimings(file); }, Unlocked())
      .def("set_timings", [](Speech& self, std::string json) { self.setTimings(std::move(json)); })
      .def(
          "script",
          [](const Speech& self, const Repertoire& repertoire, const Settings& settings,
             const SpeechRules& rules, const std::vector<std::string>& passed,
             const Handler& warn) { return self.script(repertoire, settings, {rules, passed, warn}); },
          Unlocked());
}

}  // namespace gestura::python
