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
  /// For a part of a three-level number x: the coefficients of a polynomial in x - `centre`, from
  /// the constant up, which stands for the variable everywhere.
  std::vector<double> contrast = {};

  bool is_factor() const { return !levels.empty(); }
  /// The columns that it puts into the model matrix.
  int width() const { return is_factor() ? static_cast<int>(levels.size()) - 1 : 1; }
  /// `size`, `log(size)`, or for the linear and quadratic parts `size.L` and `size.Q`.
  std::string label() const {
    const char* part = contrast.empty() ? "" : contrast.size() == 2 ? ".L" : ".Q";
    return (log ? "log(" + column + ")" : column) + part;
  }
};

/// Columns of the model matrix that enter and leave together: one variable, or the product of two.
struct Term {
  std::string name;
  /// Indices of variables. A main effect has no second; a square has the same one twice.
  int first = 0;
  int second = -1;

  bool is_product() const { return second >= 0; }
};

/// A response after the first, fitted on the same terms.
struct FurtherResponse {
  Variable response;
  double intercept = 0;
  /// One for each column, term after term.
  std::vector<double> coefficients = {};
};

/// A fitted model: plain data that is all `predict` needs.
struct Model {
  Variable response;
  std::vector<Variable> variables = {};
  std::vector<Term> terms = {};
  double intercept = 0;
  /// One for each column of each term. NaN marks a column that earlier ones determine.
  std::vector<std::vector<double>> coefficients = {};
  /// For a logistic model, the response's two values, the event last. Otherwise empty.
  std::vector<std::string> classes = {};
  std::vector<FurtherResponse> further = {};

  bool is_logistic() const { return !classes.empty(); }
  /// The first, and then the further ones.
  std::vector<Variable> responses() const {
    std::vector<Variable> all{response};
    for (const FurtherResponse& other : further) all.push_back(other.response);
    return all;
  }

  /// The saved form, described in docs/saved-models.md.
  Value to_value() const;
  /// Reads the saved form. Throws `InputError` unless it is a whole, consistent model.
  static Model from_value(const Value& saved);
};

struct Prediction {
  /// One for each row, in the response's own units, or the probability of the event. NaN where a
  /// value that it needs is missing. Several responses follow one another.
  std::vector<double> values;
  /// The linear predictor, if any response was logged: its `values` are then the exponential.
  std::vector<double> log_values = {};
  /// For a logistic model: the linear predictor, and the likelier class, which is empty where the
  /// probability is NaN.
  std::vector<double> log_odds = {};
  std::vector<std::string> classes = {};
  /// The model's, if it has several.
  std::vector<Variable> responses = {};
  std::vector<Note> notes = {};
};

/// Columns match by name. A level that the model has not seen counts as the average level.
Prediction predict(const Model& model, const Dataset& data, const Context& context = {});

}  // namespace varsieve
