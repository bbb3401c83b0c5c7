#pragma once

#include <cstddef>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "varsieve/context.hpp"
#include "varsieve/dataset.hpp"
#include "varsieve/options.hpp"

namespace varsieve {

/// The options of `infer`. The front ends show those of `selection` beside the others.
struct InferenceOptions {
  /// The procedure whose choice is to be tested, as `select` takes it.
  Options selection = {};
  std::string route = "auto";
  std::optional<int> steps = {};
  std::string target = "auto";
  std::string condition = "auto";
  std::optional<double> sigma = {};
  double level = 0.95;
  double selection_share = 0.5;
  bool naive = false;

  void describe(auto& field) {
    field.group("Inference");
    field("route", route, OneOf{"auto", "conditional", "split", "randomize"},
          "How to allow for the selection: condition on it, test on other rows, or select on a "
          "noisy response. auto is conditional where that is possible and affordable.");
    field(
        "steps", steps, Between{1, limits::path_columns},
        "Test the first so many steps of forward selection or lar. With the criterion aic or bic, "
        "the most steps.");
    field("target", target, OneOf{"auto", "sequential", "final", "full"},
          "Test each term as it enters, in the final model or, for the lasso, in the model with "
          "every term. auto is sequential for so many steps, and otherwise final.");
    field("condition", condition, OneOf{"auto", "path", "model"},
          "Condition on every step of the search, or on the selected terms alone, which gives "
          "shorter intervals. auto is path for sequential tests, and otherwise model.");
    field("sigma", sigma, AtLeast{0}, "The standard deviation of the errors, if it is known.");
    field("level", level, Between{0.01, 0.999999}, "The coverage of the intervals.");
    field("selection_share", selection_share, Between{0.05, 0.95},
          "The share of the rows, or of the information, that split and randomize select on.");
    field("naive", naive,
          "Also show the usual p-values, which ignore the selection and are invalid.");
    borrow(selection, field, [](std::string_view /*group*/, std::string_view name) {
      return !is_among(name, {"top", "all_sizes", "sigma"}) && !name.starts_with("hgic");
    });
  }
};

/// The test of one term. A number that is undefined, or does not apply, is NaN.
struct TermTest {
  static constexpr double undefined = std::numeric_limits<double>::quiet_NaN();

  std::string term;
  /// The name of the term's coefficient, such as `sex=male`, if it has just one.
  std::optional<std::string> coefficient = {};
  /// How many coefficients the term adds to the others.
  int df = 0;
  /// The coefficient of the usual fit, in the data's own units. It is not corrected for selection,
  /// and so may lie outside the interval.
  double estimate = undefined;
  /// Two-sided: it is below 1 - level just when the interval leaves out zero.
  double p_value = undefined;
  /// It stays finite where `p_value` underflows.
  double log10_p = undefined;
  double lower = undefined;
  double upper = undefined;
  /// Towards the sign with which the term was selected.
  double p_one_sided = undefined;
  /// One-sided tests of a step of least angle regression. The first is exact at step 1 and nearly
  /// so later, the second conservative and the third approximate.
  double p_spacing = undefined;
  double p_modified_spacing = undefined;
  double p_covariance = undefined;
  /// It ignores the selection. Only on request.
  double p_naive_invalid = undefined;
};

/// The standard deviation of the errors that the tests use.
struct Sigma {
  std::optional<double> value = {};
  /// `given`, or the residuals of the `full_model`, the `selected_model` or a cross-validated
  /// `lasso`.
  std::optional<std::string> source = {};
  /// Of those residuals, where the tests allow for their number.
  std::optional<int> df = {};
};

struct Inference {
  std::string response;
  std::string family;
  /// The value whose log odds a logistic model gives.
  std::optional<std::string> event;
  /// `conditional`, `split` or `randomize`.
  std::string route;
  std::string method;
  /// How the model was chosen, in words.
  std::string procedure;
  std::string target;
  /// For the conditional route.
  std::optional<std::string> condition;
  /// False if the tests rest on large samples, or take as fixed something that the data set: a
  /// plugged-in sigma, or a limit on size. A note with the code `approximate` then says which.
  bool exact = true;
  double level = 0;
  Sigma sigma;
  /// The model that the tests belong to, in input order.
  std::vector<std::string> selected;
  /// In the order of entry for a forward path, and otherwise that of the input.
  std::vector<TermTest> tests;
  bool has_naive = false;
  /// For sequential tests: the steps that ForwardStop keeps at a rate of 1 - level.
  std::optional<int> forward_stop;
  std::size_t rows_used = 0;
  /// How many observations chose the model, and tested it. Only the split route divides them.
  int selected_on = 0;
  int tested_on = 0;
  /// For the split route: the rows of the table that chose the model, counted from 0.
  std::vector<std::size_t> selection_rows;
  std::vector<Note> notes;

  /// Whether `tests` hold the spacing and covariance tests.
  bool has_knot_tests() const { return method == "lar" && route == "conditional"; }
};

/// Selects terms, and gives p-values and intervals that allow for the selection. Throws
/// `InputError` if the data or options cannot be used.
Inference infer(const Dataset& data, const InferenceOptions& options = {},
                const Context& context = {});

}  // namespace varsieve
