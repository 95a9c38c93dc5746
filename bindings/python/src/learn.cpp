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

}  // namespace

void bindLearning(py::module_& module) {
  module.def("is_clip_file", &isClipFile);
  module.def("learn", &learnMotion);
  module.def("delete_gesture", &deleteGesture, Unlocked());
}

}  // namespace gestura::python
