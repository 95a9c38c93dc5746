#include "binding.hpp"

namespace gestura::python {
namespace {

/// From the keyword arguments of `gestura.learn`.
LearnOptions learnOptions(const py::dict& given, const Handler& warn) {
  LearnOptions options{.source = {.onWarning = warn}};
  const auto take = [&]<typename Value>(const char* name, Value& value) {
    try {
      value = given[name].cast<Value>();
    } catch (const py::cast_error&) {
      throw py::type_error(std::string("the argument '") + name + "' has the wrong type");
    }
  };
  take("lexeme", options.lexeme);
  take("description", options.description);
  take("words", options.words);
  take("hand", options.hand);
  take("hand_shape", options.handShape);
  take("sync", options.sync);
  take("start", options.from);
  take("end", options.to);
  take("pick", options.pick);
  take("whole", options.whole);
  take("posture", options.posture);
  take("mirror", options.mirror);
  take("character", options.character);
  take("take", options.take);
  take("mapping", options.source.mapping);
  take("skeleton", options.source.skeleton);
  return options;
}

py::list learnMotion(const py::object& motion, const Path& pack, const py::dict& given, int body,
                     const Handler& warn) {
  const LearnOptions options = learnOptions(given, warn);
  const auto* solved =
      py::isinstance<SolvedRecording>(motion) ? motion.cast<const SolvedRecording*>() : nullptr;
  const Path clip = solved != nullptr ? Path() : motion.cast<Path>();
  std::vector<Learned> all;
  {
    const WithoutGil unlocked;
    all = solved != nullptr ? learn(*solved, pack, options, body) : learn(clip, pack, options);
  }
  py::list results;
  for (const Learned& one : all)
    results.append(py::make_tuple(Text(one.lexeme), one.hand, one.sync, one.clip, one.sheet, one.replaced));
  return results;
}

/// Each of `given` is a motion, its body, its clip's name, its sound and when that starts.
Text learnTalk(const py::list& given, const Path& pack, const std::string& name,
               const std::string& description, bool mirror, const Path& mapping, const Path& skeleton,
               const Handler& warn) {
  std::vector<SpeakerTake> takes;
  for (const py::handle item : given) {
    const auto [motion, body, clip, audio, start] =
        item.cast<std::tuple<py::object, int, std::string, Path, double>>();
    SpeakerTake& take =
        takes.emplace_back(SpeakerTake{.take = clip, .body = body, .audioFile = audio, .audioStart = start});
    if (py::isinstance<SolvedRecording>(motion)) {
      take.recording = motion.cast<SolvedRecording>();
    } else {
      take.file = motion.cast<Path>();
    }
  }
  const WithoutGil unlocked;
  return Text(learnSpeaker(takes, pack, {name, description, mirror, {mapping, skeleton, warn}}).json());
}

}  // namespace

void bindLearning(py::module_& module) {
  module.def("is_clip_file", &isClipFile);
  module.def("learn", &learnMotion);
  module.def("delete_gesture", &deleteGesture, Unlocked());
  module.def("learn_speaker", &learnTalk);
  module.def("delete_speaker", &deleteSpeaker, Unlocked());
}

}  // namespace gestura::python
