#include "binding.hpp"

namespace gestura::python {
namespace {

using Tags = std::vector<std::string>;

Placement placementOf(const FlatPlacement& flat) {
  const auto [x, y, z, heading] = flat;
  return {{x, y, z}, heading};
}

Animation renderScreenplay(const Screenplay& screenplay, const std::map<std::string, Rig>& cast,
                           const std::vector<Pack>& packs, const Settings& settings, double fps,
                           const SpeechRules& rules, const Tags& passed, const Handler& warn,
                           const Handler& log, const ProgressHandler& progress) {
  SignalWatch signals;
  const auto planned = [&](const std::string& /*xml*/) { signals.look(); };
  return screenplay.render({.cast = cast,
                            .packs = packs,
                            .render = {{settings, warn, log, planned}, fps, signals.around(progress)},
                            .speech = {rules, passed, warn}});
}

double sayLine(Scene& scene, const std::string& name, const Speech& speech, const std::string& to,
               const std::string& mood, std::optional<double> pause, bool cutsIn, const SpeechRules& rules,
               const Tags& passed, const Handler& warn) {
  return scene.say(name, speech, {to, mood, pause, cutsIn}, {rules, passed, warn});
}

}  // namespace

void bindScenes(py::module_& module) {
  py::class_<Role>(module, "Role")
      .def("name", [](const Role& self) { return Text(self.name); })
      .def("rig", [](const Role& self) { return Text(self.rig); })
      .def("settings",
           [](const Role& self) {
             return std::vector<std::pair<Text, Text>>(self.settings.begin(), self.settings.end());
           })
      .def("over", &Role::over);

  py::class_<Screenplay>(module, "Screenplay")
      .def_static(
          "load", [](const Path& file, const Handler& warn) { return Screenplay::load(file, warn); },
          Unlocked())
      .def_static(
          "parse", [](const std::string& text, const Handler& warn) { return Screenplay::parse(text, warn); },
          Unlocked())
      .def("roles", [](const Screenplay& self) { return std::vector(self.roles()); })
      .def("render", &renderScreenplay, Unlocked());

  py::class_<Scene>(module, "Scene")
      .def(py::init())
      .def(
          "add",
          [](Scene& self, const std::string& name, Character& character,
             const std::optional<FlatPlacement>& placement) {
            self.add(name, character, placement ? std::optional(placementOf(*placement)) : std::nullopt);
          },
          Unlocked())
      .def("remove", &Scene::remove, Unlocked())
      .def(
          "place",
          [](Scene& self, std::string_view name, const FlatPlacement& placement) {
            self.place(name, placementOf(placement));
          },
          Unlocked())
      .def("placement",
           [](const Scene& self, std::string_view name) { return flatten(self.placement(name)); })
      .def("set_target", &Scene::setTarget, Unlocked())
      .def("say", &sayLine, Unlocked())
      .def(
          "play",
          [](Scene& self, const Screenplay& screenplay, const SpeechRules& rules, const Tags& passed,
             const Handler& warn) { self.play(screenplay, {rules, passed, warn}); },
          Unlocked())
      .def("perform", &Scene::perform, Unlocked())
      .def("address", &Scene::address, Unlocked())
      .def("interrupt", &Scene::interrupt, Unlocked())
      .def("advance", &Scene::advance, Unlocked())
      .def("update", &Scene::update, Unlocked())
      .def("time", &Scene::time)
      .def("busy_until", &Scene::busyUntil)
      .def("speaking", [](const Scene& self) { return Text(std::string(self.speaking())); });
}

}  // namespace gestura::python
