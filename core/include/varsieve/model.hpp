#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "varsieve/context.hpp"
#include "varsieve/dataset.hpp"
#include "varsieve/value.hpp"

namespace varsieve {

/// A column of the table, as a model uses it.
struct Variable {
  std::string column;
  /// Whether the model uses its natural logarithm.
  bool log = false;
  /// A factor's levels, the baseline first, and each one's share of the training rows' weight.
  std::vector<std::string> levels = {};
  std::vector<double> shares = {};
  /// Inside a product, a number has `centre` taken off. One with two values is then divided by
  /// `half_range`, which makes them -1 and +1.
  double centre = 0;
  std::optional<double> half_range = {};

  bool is_factor() const { return !levels.empty(); }
  /// The columns that it puts into the model matrix.
  int width() const { return is_factor() ? static_cast<int>(levels.size()) - 1 : 1; }
  /// `size`, or `log(size)`.
  std::string label() const { return log ? "log(" + column + ")" : column; }
};

/// Columns of the model matrix that enter and leave together: one variable, or the product of two.
struct Term {
  std::string name;
  /// Indices of variables. A main effect has no second; a square has the same one twice.
  int first = 0;
  int second = -1;

  bool is_product() const { return second >= 0; }
};

/// A fitted linear model: plain data that is all `predict` needs.
struct Model {
  Variable response;
  std::vector<Variable> variables = {};
  std::vector<Term> terms = {};
  double intercept = 0;
  /// One for each column of each term. NaN marks a column that earlier ones determine.
  std::vector<std::vector<double>> coefficients = {};

  /// The saved form, described in docs/saved-models.md.
  Value to_value() const;
  /// Reads the saved form. Throws `InputError` unless it is a whole, consistent model.
  static Model from_value(const Value& saved);
};

struct Prediction {
  /// One for each row, in the response's own units. NaN where a value that it needs is missing.
  std::vector<double> values;
  /// The linear predictor, if the response was logged: `values` is then its exponential.
  std::vector<double> log_values = {};
  std::vector<Note> notes = {};
};

/// Columns match by name. A level that the model has not seen counts as the average level.
Prediction predict(const Model& model, const Dataset& data, const Context& context = {});

}  // namespace varsieve
