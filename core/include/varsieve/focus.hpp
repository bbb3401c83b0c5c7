#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "varsieve/context.hpp"
#include "varsieve/dataset.hpp"
#include "varsieve/options.hpp"
#include "varsieve/select.hpp"

namespace varsieve {

/// The options of `focus`. The front ends show those of `selection` beside the others.
struct FocusOptions {
  /// The response, the terms, the limits on models and the search, as `select` takes them.
  Options selection = {};
  std::optional<std::string> coefficient = {};
  std::vector<std::string> at = {};
  bool all_rows = false;
  std::string scale = "response";
  std::string mse = "truncated";
  std::string averaging = "none";
  double kappa = 1;
  double level = 0.95;

  void describe(auto& field) {
    field.group("Focus");
    field("coefficient", coefficient, "The focus is this coefficient, such as dose or soil=loam.");
    field("at", at,
          "NAME=VALUE. The focus is the prediction at these values, with other columns at their "
          "means.");
    field("all_rows", all_rows, "The focus is the prediction, averaged over the table's own rows.");
    field("scale", scale, OneOf{"response", "link"},
          "Whether a logistic model's prediction is the probability or the log odds.");
    field("mse", mse, OneOf{"truncated", "unbiased"},
          "Which estimate of the mean squared error ranks the models. unbiased may be negative, "
          "and ranks them as the classical FIC does.");
    field("averaging", averaging, OneOf{"none", "fic", "aic", "bic"},
          "Also average the focus over all models, with weights from this criterion.");
    field("kappa", kappa, AtLeast{0}, "How sharply FIC weights favour the best models.");
    field("level", level, Between{0.01, 0.999999}, "The coverage of the full model's interval.");
    field("method", selection.method, OneOf(method_names("focus")),
          "exact scores every model. auto does so up to 25 optional terms, and is tabu beyond.");
    borrow(selection, field, [](std::string_view group, std::string_view name) {
      return is_among(group, {"Stochastic search", "Running"}) ||
             (group == "Terms" && name != "prescreen") ||
             is_among(name, {"y", "family", "event", "heredity", "min_size", "max_size", "top"});
    });
  }
};

/// How well one model estimates the focus, if the full model is true.
struct FocusedModel {
  std::vector<std::string> terms;
  /// From a fit of this model. Over several rows it is their mean, while the errors below are root
  /// mean squares.
  double estimate = 0;
  /// The root of the estimated squared bias, or zero if that is negative, with the bias's sign.
  double bias = 0;
  /// It ignores that the model was chosen.
  double se = 0;
  /// The root of bias^2 + se^2.
  double rmse = 0;
  /// Unbiased, and so perhaps negative.
  double mse = 0;
  /// On the scale of Claeskens and Hjort (2003).
  double fic = 0;
};

/// The focus in the model with every term. Its interval is valid, since nothing was chosen.
struct FullEstimate {
  double estimate = 0;
  double se = 0;
  double lower = 0;
  double upper = 0;
  /// To compare with the other models'. It is `se`, unless the focus has several rows.
  double rmse = 0;
};

struct ModelAverage {
  /// `fic`, `aic` or `bic`.
  std::string weights;
  double estimate = 0;
  /// For each term, the summed weight of the models that hold it.
  std::vector<Coefficient> term_weights;
};

struct Focus {
  std::string response;
  /// For a logistic model, the response's two values, the event last.
  std::vector<std::string> classes;
  /// In words.
  std::string focus;
  std::string method;
  std::string mse;
  double level = 0;
  /// Best first.
  std::vector<FocusedModel> top = {};
  FullEstimate full = {};
  std::optional<ModelAverage> average = {};
  /// Whether every allowed model was scored.
  bool proved_best = false;
  double models_scored = 0;
  int candidates = 0;
  std::size_t rows_used = 0;
  std::vector<Note> notes = {};
};

/// Ranks models by how well they estimate one quantity: a coefficient, a prediction, or the
/// predictions for `rows` if that has columns. Throws `InputError` if the data or options cannot be
/// used, as when there are too few rows for the model with every term.
Focus focus(const Dataset& data, const FocusOptions& options = {}, const Context& context = {},
            const Dataset& rows = {});

}  // namespace varsieve
