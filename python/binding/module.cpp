#include <nanobind/nanobind.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>

#include "base/memory.hpp"
#include "columns.hpp"
#include "host.hpp"
#include "values.hpp"
#include "varsieve/api.hpp"
#include "varsieve/error.hpp"
#include "varsieve/model.hpp"

// python/varsieve/_core.pyi documents these functions.
namespace varsieve::python {
namespace {

nb::tuple run_task(const std::string& task, const nb::list& blocks, const nb::dict& options,
                   const nb::dict& model, nb::handle objective, const nb::dict& tables,
                   nb::handle checkpoint, nb::handle progress) {
  Host host(progress);
  Inputs inputs{to_dataset(blocks), from_python(model), host.objective(objective)};
  for (const auto [name, table] : tables)
    inputs.tables[from_str(name)] = to_dataset(nb::cast<nb::list>(table));
  inputs.checkpoint = host.checkpoint(checkpoint);
  const Value settings = from_python(options);
  Value result;
  try {
    const nb::gil_scoped_release unlocked;
    result = run(task, inputs, settings.record(), host.context());
  } catch (const std::exception&) {
    if (host.interruption().is_none()) throw;
  }
  return nb::make_tuple(to_python(result), host.interruption());
}

nb::object summarize_result(const std::string& task, const nb::dict& result) {
  return to_str(summarize(task, from_python(result), unicode()));
}

nb::object html_of_result(const std::string& task, const nb::dict& result,
                          const std::optional<std::string>& command,
                          std::optional<std::int64_t> seed) {
  return to_str(to_html(task, from_python(result),
                        command ? std::optional<Provenance>({*command, seed}) : std::nullopt));
}

nb::object picture_result(const std::string& task, const nb::dict& result) {
  return to_python(pictures(task, from_python(result)));
}

void check_model(nb::handle saved) {
  Model::from_value(from_python(saved));
}

void translate_input_error(const std::exception_ptr& thrown, void* /*payload*/) {
  try {
    std::rethrow_exception(thrown);
  } catch (const InputError& error) {
    PyErr_SetObject(PyExc_ValueError, to_str(error.what()).ptr());
  }
}

}  // namespace

NB_MODULE(_core, module) {
  nb::register_exception_translator(translate_input_error);
  const nb::exception<RowsNeeded> rows_needed(module, "RowsNeeded", PyExc_ValueError);
  module.attr("version") = to_str(version());
  module.def("run", run_task, nb::arg(), nb::arg(), nb::arg(), nb::arg(), nb::arg().none(),
             nb::arg(), nb::arg().none(), nb::arg().none());
  module.def("summarize", summarize_result);
  module.def("to_html", html_of_result, nb::arg(), nb::arg(), nb::arg().none(), nb::arg().none());
  module.def("pictures", picture_result);
  module.def("require_room_for", [](double rows, double columns, const std::string& reason) {
    require_room_for(rows, columns, reason);
  });
  module.def("check_model", check_model, nb::arg().none());
}

}  // namespace varsieve::python
