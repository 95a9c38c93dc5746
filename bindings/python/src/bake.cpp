#include "gestura/bake.hpp"

#include "binding.hpp"

namespace gestura::python {
namespace {

py::tuple tupleOf(const BakedRow& row) {
  constexpr std::array kStatusNames{"stopped", "baked", "unchanged", "failed"};
  py::list warnings;
  for (const std::string& warning : row.warnings) warnings.append(Text(warning));
  py::list pruned;
  for (const PrunedGesture& gesture : row.pruned)
    pruned.append(py::make_tuple(Text(gesture.id), Text(gesture.lexeme), Text(gesture.reason)));
  return py::make_tuple(row.line, Text(row.id), row.outputs, kStatusNames[static_cast<int>(row.status)],
                        Text(row.error), warnings, pruned);
}

/// `dispatch`, unless it is None, returns the answer as bytes, or else why there is none as a str.
py::list bakeManifest(const Path& manifest, const std::vector<std::pair<std::string, std::string>>& defaults,
                      int jobs, bool force, bool strict, const Path& report, const Path& library,
                      bool ownClips, const Handler& warn, const py::function& onRow,
                      const std::function<bool()>& shouldStop, const py::object& dispatch) {
  BakeOptions options{defaults, jobs, force, strict, report, warn, {}, shouldStop};
  options.library = library;
  options.ownClips = ownClips;
  options.onRow = [&](const BakedRow& row, std::size_t done, std::size_t total) {
    const py::gil_scoped_acquire locked;
    onRow(tupleOf(row), done, total);
  };
  if (!dispatch.is_none()) {
    options.dispatch = [&](const std::string& order) {
      const py::gil_scoped_acquire locked;
      const py::object answer = dispatch(py::bytes(order));
      if (py::isinstance<py::str>(answer)) throw Error(answer.cast<std::string>());
      return answer.cast<std::string>();
    };
  }
  std::vector<BakedRow> rows;
  {
    const WithoutGil unlocked;
    rows = bake(manifest, options);
  }
  py::list results;
  for (const BakedRow& row : rows) results.append(tupleOf(row));
  return results;
}

}  // namespace

void bindBake(py::module_& module) {
  py::module_ baking = module.def_submodule("_baking");
  baking.def("bake", &bakeManifest);
  py::class_<BakeWorker>(baking, "Worker")
      .def(py::init<>())
      .def(
          "answer",
          [](const BakeWorker& worker, std::string_view order) { return Bytes{worker.answer(order)}; },
          Unlocked());
}

}  // namespace gestura::python
