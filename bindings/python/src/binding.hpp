#pragma once

#include <pybind11/functional.h>
#include <pybind11/numpy.h>
#include <pybind11/pybind11.h>
#include <pybind11/stl.h>
#include <pybind11/stl/filesystem.h>

#include <chrono>
#include <thread>

#include "gestura/gestura.hpp"

/// The module `gestura._core`. Keywords, defaults, locks and docstrings are in the Python package.
namespace gestura::python {

namespace py = pybind11;

using Path = std::filesystem::path;

/// Whatever may wait for a lock of the engine must do so without the GIL, which a handler may need.
class WithoutGil {
 public:
  WithoutGil() = default;
  WithoutGil(const WithoutGil&) = delete;
  WithoutGil& operator=(const WithoutGil&) = delete;

  /// At exit, Python before 3.14 ends a daemon thread by unwinding it from here, which would abort the
  /// process.
  ~WithoutGil() {
    try {
      PyEval_RestoreThread(state_);
    } catch (...) {
      for (;;) std::this_thread::sleep_for(std::chrono::hours(1));
    }
  }

 private:
  PyThreadState* state_ = PyEval_SaveThread();
};

using Unlocked = py::call_guard<WithoutGil>;

/// Becomes a str even where a user's file held something other than UTF-8.
struct Text {
  Text(std::string utf8 = "") : bytes(std::move(utf8)) {}
  std::string bytes;
};

/// Becomes bytes.
struct Bytes {
  std::string bytes;
};

/// A Placement as x, y, z and the heading.
using FlatPlacement = std::tuple<float, float, float, float>;

inline FlatPlacement flatten(const Placement& placement) {
  return {placement.position[0], placement.position[1], placement.position[2], placement.heading};
}

/// Converts to a WarningHandler, and takes the GIL for each call.
using Handler = std::function<void(const Text&)>;

/// The caller's own memory, to be filled in place: bind it with `noconvert`.
using Floats = py::array_t<float, py::array::c_style>;

template <typename Element>
std::span<Element> elementsOf(Floats& array) {
  return {reinterpret_cast<Element*>(array.mutable_data()), array.nbytes() / sizeof(Element)};
}

/// Lets Ctrl-C end a long job. It looks only now and then, since a busy thread is slow to give up the GIL.
class SignalWatch {
 public:
  void look() {
    if (Clock::now() - last_ < std::chrono::milliseconds(50)) return;
    const py::gil_scoped_acquire locked;
    if (PyErr_CheckSignals() != 0) throw py::error_already_set();
    last_ = Clock::now();
  }

  /// It must not outlive this or `progress`.
  ProgressHandler around(const ProgressHandler& progress) {
    return [this, &progress](double done) {
      look();
      if (progress) progress(done);
    };
  }

 private:
  using Clock = std::chrono::steady_clock;

  Clock::time_point last_ = Clock::now();
};

void bindAssets(py::module_& module);
void bindMotionFile(py::module_& module);
void bindScripts(py::module_& module);
void bindAnimation(py::module_& module);
void bindLive(py::module_& module);
void bindScenes(py::module_& module);
void bindVoice(py::module_& module);
void bindCapture(py::module_& module);
void bindLearning(py::module_& module);
void bindBake(py::module_& module);

}  // namespace gestura::python

template <>
struct pybind11::detail::type_caster<gestura::python::Text> {
  PYBIND11_TYPE_CASTER(gestura::python::Text, const_name("str"));

  static handle cast(const gestura::python::Text& text, return_value_policy /*policy*/, handle /*parent*/) {
    return PyUnicode_DecodeUTF8(text.bytes.data(), std::ssize(text.bytes), "replace");
  }
};

template <>
struct pybind11::detail::type_caster<gestura::python::Bytes> {
  PYBIND11_TYPE_CASTER(gestura::python::Bytes, const_name("bytes"));

  static handle cast(const gestura::python::Bytes& data, return_value_policy /*policy*/, handle /*parent*/) {
    return PyBytes_FromStringAndSize(data.bytes.data(), std::ssize(data.bytes));
  }
};
