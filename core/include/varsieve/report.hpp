#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "varsieve/assess.hpp"
#include "varsieve/infer.hpp"
#include "varsieve/select.hpp"

namespace varsieve {

/// The options of `report`. The front ends show those of `selection` beside the others.
struct ReportOptions {
  /// The procedure, as `select` takes it. Its folds are the inner ones, and its groups stay whole
  /// in every resample.
  Options selection = {};
  std::string route = "auto";
  std::optional<double> sigma = {};
  double level = 0.95;
  double effort = 1;
  std::optional<int> folds = {};
  std::optional<int> repeats = {};

  void describe(auto& field) {
    field.group("Report");
    field("route", route, OneOf{"auto", "conditional", "split", "randomize"},
          "How the tests allow for the selection, as in infer.");
    field("sigma", sigma, AtLeast{0}, "The standard deviation of the errors, if it is known.");
    field("level", level, Between{0.01, 0.999999}, "The coverage of the intervals.");
    field("effort", effort, Between{0.01, 1e6},
          "Multiplies the budget of work for resampling, which is about half a second's.");
    field("folds", folds, Between{2, limits::resamples},
          "The folds for the prediction error. Set by the budget if unset.");
    field("repeats", repeats, Between{1, limits::resamples},
          "How many times to deal those folds. Set by the budget if unset.");
    field("inner_folds", selection.folds, Between{2, limits::resamples},
          "The folds with which the criterion cv tunes, inside each resample.");
    borrow(selection, field, [](std::string_view /*group*/, std::string_view name) {
      return !is_among(name, {"sigma", "resample", "folds", "repeats", "test_share"});
    });
  }
};

/// `select`, `infer` and `assess` on one table, with one procedure.
struct Report {
  struct Residual {
    double fitted = 0;
    double residual = 0;
  };

  Selection selection;
  /// A part that does not apply is empty, and a note says why.
  std::optional<Inference> inference = {};
  std::optional<Assessment> assessment = {};
  /// From the bootstrap, or subsamples if the columns are many. Unset if the budget is too small.
  std::optional<Assessment> stability = {};
  /// To draw: at most a few hundred rows or, for a logistic model, the means of groups of rows.
  std::vector<Residual> residuals = {};
  /// To draw, for a two-level experiment: the contrast of each factor and pair.
  std::vector<Coefficient> effects = {};
  /// The findings, and then the notes of the parts.
  std::vector<Note> notes = {};
};

/// Which terms, how sure, how well they predict, and how easily the choice could have differed.
/// Throws `InputError` if `select` would.
Report report(const Dataset& data, const ReportOptions& options = {}, const Context& context = {});

}  // namespace varsieve
