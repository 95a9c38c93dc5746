#include "binding.hpp"

PYBIND11_MODULE(_core, module) {
  using namespace gestura::python;
  module.doc() = "The native part of gestura.";
  module.attr("__version__") = GESTURA_VERSION;
  module.attr("HAS_PLAYER") = GESTURA_HAS_PLAYER != 0;

  module.attr("Error") = py::reinterpret_steal<py::object>(PyErr_NewExceptionWithDoc(
      "gestura.Error", "Bad input. The message names the file, the line where there is one, and the cause.",
      nullptr, nullptr));
  py::register_local_exception_translator([](std::exception_ptr thrown) {
    try {
      std::rethrow_exception(std::move(thrown));
    } catch (const gestura::Error& error) {
      py::set_error(py::module_::import("gestura._core").attr("Error"), py::cast(Text(error.what())));
    }
  });

  bindAssets(module);
  bindMotionFile(module);
  bindScripts(module);
  bindAnimation(module);
  bindLive(module);
  bindScenes(module);
  bindVoice(module);
  bindCapture(module);
  bindLearning(module);
  bindBake(module);
}
