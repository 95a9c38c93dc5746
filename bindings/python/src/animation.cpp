#include "binding.hpp"

namespace gestura::python {
namespace {

Animation renderScripts(const Repertoire& repertoire, const std::vector<std::pair<Script, double>>& scripts,
                        const Settings& settings, double fps, bool idleEnds, const Handler& warn,
                        const Handler& log, const ProgressHandler& progress) {
  std::vector<TimedScript> timed;
  timed.reserve(scripts.size());
  for (const auto& [script, time] : scripts) timed.push_back({script, time});
  SignalWatch signals;
  // Planning reports no progress, but gives feedback for each block.
  const auto planned = [&](const std::string& /*xml*/) { signals.look(); };
  return Animation::render(repertoire, timed,
                           {{settings, warn, log, planned}, fps, signals.around(progress), idleEnds});
}

Animation convertMotion(const Path& motion, const std::optional<Rig>& character, const std::string& take,
                        const std::string& effort, const std::string& shape, bool mirror, double fps,
                        const Path& mapping, const Path& skeleton, const Handler& warn) {
  return Animation::convert(motion, {character, take, effort, shape, mirror, fps, {mapping, skeleton, warn}});
}

void saveAnimation(const Animation& animation, const Path& file, const std::string& name, bool animationOnly,
                   bool compact, int width, int height, const std::string& camera,
                   const std::string& background, const ProgressHandler& progress, const Handler& warn) {
  SignalWatch signals;
  SaveOptions options{
      animationOnly, signals.around(progress), warn, width, height, camera, background, compact, name};
  animation.save(file, options);
}

Bytes encodeAnimation(const Animation& animation, const std::string& extension, const std::string& name,
                      bool animationOnly, bool compact, int width, int height, const std::string& camera,
                      const std::string& background, const Handler& warn) {
  SignalWatch signals;
  SaveOptions options{animationOnly, [&](double /*done*/) { signals.look(); },
                      warn,          width,
                      height,        camera,
                      background,    compact,
                      name};
  return {animation.encode(extension, options)};
}

void saveClips(const Path& file, const std::vector<std::pair<std::string, Animation>>& clips,
               bool animationOnly, bool compact, bool ownClips) {
  std::vector<NamedAnimation> named;
  named.reserve(clips.size());
  for (const auto& [name, animation] : clips) named.push_back({name, animation});
  saveLibrary(file, named, {animationOnly, compact, ownClips});
}

/// Each array is shared out evenly among `count` frames.
void fillPoses(const Animation& animation, std::size_t first, std::size_t count, Floats& local, Floats& world,
               Floats& face) {
  const std::span joints = elementsOf<JointPose>(local);
  const std::span matrices = elementsOf<WorldMatrix>(world);
  const std::span weights = elementsOf<float>(face);
  const WithoutGil unlocked;
  SignalWatch signals;
  for (std::size_t frame = 0; frame < count; ++frame) {
    const auto share = [&](auto all) { return all.subspan(all.size() / count * frame, all.size() / count); };
    animation.pose(first + frame, share(joints), share(matrices), share(weights));
    signals.look();
  }
}

py::array_t<std::uint8_t> drawFrame(const Video& video, std::size_t index) {
  std::vector<std::uint8_t> pixels;
  {
    const WithoutGil unlocked;
    pixels = video.frame(index);
  }
  return py::array_t<std::uint8_t>(std::ssize(pixels), pixels.data());
}

}  // namespace

void bindAnimation(py::module_& module) {
  const py::arg inPlace = py::arg().noconvert();
  py::class_<Animation>(module, "Animation")
      .def_static("render", &renderScripts, Unlocked())
      .def_static("convert", &convertMotion, Unlocked())
      .def("frame_count", &Animation::frameCount)
      .def("fps", &Animation::fps)
      .def("joint_names",
           [](const Animation& self) {
             const std::vector<std::string> names = self.jointNames();
             return std::vector<Text>(names.begin(), names.end());
           })
      .def("face_channel_count", &Animation::faceChannelCount)
      .def("poses", &fillPoses, py::arg(), py::arg(), inPlace, inPlace, inPlace)
      .def("save", &saveAnimation, Unlocked())
      .def("encode", &encodeAnimation, Unlocked())
      .def_static("save_library", &saveClips, Unlocked())
      .def("cast",
           [](const Animation& self) {
             std::vector<std::tuple<Text, Animation, FlatPlacement>> cast;
             for (const CastMember& member : self.cast())
               cast.emplace_back(member.name, member.animation, flatten(member.placement));
             return cast;
           })
      .def("has_sound", &Animation::hasSound)
      .def(
          "plan", [](const Animation& self) { return Text(self.plan()); }, Unlocked())
      .def("save_plan", &Animation::savePlan, Unlocked())
      .def(
          "feedback", [](const Animation& self) { return Text(self.feedback()); }, Unlocked())
      .def("save_feedback", &Animation::saveFeedback, Unlocked());

  py::class_<Video>(module, "Video")
      .def(py::init([](const Animation& animation, int width, int height, const std::string& camera,
                       const std::string& background, const Handler& warn) {
        const WithoutGil unlocked;
        return Video(animation, {false, {}, warn, width, height, camera, background});
      }))
      .def("frame", &drawFrame);
}

}  // namespace gestura::python
