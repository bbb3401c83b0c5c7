// The routines that the R code calls.

#include <array>

#define CPP11_PARTIAL  // Leaves out the headers that are not used here.
#include <R_ext/Visibility.h>
#include <cpp11/as.hpp>
#include <cpp11/declarations.hpp>

#include "columns.hpp"
#include "session.hpp"
#include "values.hpp"
#include "varsieve/api.hpp"
#include "varsieve/error.hpp"
#include "varsieve/model.hpp"

namespace varsieve::r {
namespace {

/// Returns `work()` to R, and turns what it throws into R's conditions.
SEXP answer(const auto& work) {
  BEGIN_CPP11
  try {
    return to_r(work());
  } catch (const InputError& error) {
    package_function("refuse")(error.what());
  }
  END_CPP11
}

/// `given` lists the table, the model, the objective, a named list of further tables and the
/// checkpoint.
SEXP run_task(SEXP task, SEXP given, SEXP options, SEXP progress) {
  return answer([&] {
    const std::string name = text_at(task, 0);
    Session session(progress);
    Inputs inputs{dataset_from_r(VECTOR_ELT(given, 0)), from_r(VECTOR_ELT(given, 1)),
                  session.objective(VECTOR_ELT(given, 2))};
    SEXP tables = VECTOR_ELT(given, 3);
    for (R_xlen_t i = 0; i < Rf_xlength(tables); ++i) {
      inputs.tables[text_at(Rf_getAttrib(tables, R_NamesSymbol), i)] =
          dataset_from_r(VECTOR_ELT(tables, i));
    }
    inputs.checkpoint = session.checkpoint(VECTOR_ELT(given, 4));
    const Record settings = options_from_r(options);
    return session.lend(
        [&](const Context& context) { return run(name, inputs, settings, context); });
  });
}

SEXP summarize_result(SEXP task, SEXP result) {
  return answer([&] {
    const std::string name = text_at(task, 0);
    const Value fields = from_r(result);
    return Session().lend(
        [&](const Context& context) { return summarize(name, fields, context.unicode); });
  });
}

/// `origin` is NULL, or lists the command and the seed.
SEXP html_of_result(SEXP task, SEXP result, SEXP origin) {
  return answer([&] {
    std::optional<Provenance> provenance;
    if (const Value given = from_r(origin); !given.is_null()) {
      provenance = {given["command"].text()};
      if (!given["seed"].is_null()) provenance->seed = given["seed"].integer();
    }
    return to_html(text_at(task, 0), from_r(result), provenance);
  });
}

SEXP picture_result(SEXP task, SEXP result) {
  return answer([&] { return pictures(text_at(task, 0), from_r(result)); });
}

SEXP check_model(SEXP model) {
  return answer([&] { return Model::from_value(from_r(model)).to_value(); });
}

/// Counted from 1.
SEXP classed_or_shaped(SEXP columns) {
  return answer([&] {
    std::vector<double> places;
    for (R_xlen_t j = 0; j < Rf_xlength(columns); ++j) {
      SEXP column = VECTOR_ELT(columns, j);
      if (Rf_isObject(column) || Rf_isArray(column)) places.push_back(static_cast<double>(j + 1));
    }
    return places;
  });
}

template <class... Arguments>
R_CallMethodDef routine(const char* name, SEXP (*function)(Arguments...)) {
  return {name, reinterpret_cast<DL_FUNC>(function), sizeof...(Arguments)};
}

}  // namespace

extern "C" attribute_visible void R_init_varsieve(DllInfo* library) {
  const std::array routines{routine("run_task", run_task),
                            routine("summarize_result", summarize_result),
                            routine("html_of_result", html_of_result),
                            routine("picture_result", picture_result),
                            routine("check_model", check_model),
                            routine("classed_or_shaped", classed_or_shaped),
                            R_CallMethodDef{}};
  R_registerRoutines(library, nullptr, routines.data(), nullptr, nullptr);
  R_useDynamicSymbols(library, FALSE);
  R_forceSymbols(library, TRUE);
}

}  // namespace varsieve::r
