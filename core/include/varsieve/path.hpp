#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <vector>

#include "varsieve/context.hpp"
#include "varsieve/dataset.hpp"
#include "varsieve/options.hpp"
#include "varsieve/value.hpp"

namespace varsieve {

/// A term's coefficients leave zero, or return to it.
struct PathEvent {
  /// On a path of knots, the exact place. On a grid, the first point past it.
  double at = 0;
  bool enters = true;
  std::string term;
};

/// Fits from the largest penalty to the least. Each vector has one entry for each point.
struct CoefficientPath {
  std::string response;
  std::string method;
  /// The penalties, or for the Dantzig selector the bounds.
  std::vector<double> grid;
  /// Whether the points are the path's knots, between which it is linear.
  bool knots = false;
  std::vector<double> intercepts;
  /// In the data's own units. There is a row for each predictor, even one that was set aside, with
  /// factors expanded and products last; and a column for each point.
  SparseMatrix coefficients;
  /// For each of those rows that is ever in the fit, the column's standard deviation. A level of a
  /// factor that enters whole counts as one half.
  std::map<std::string, double> deviations;
  /// Counts of terms.
  std::vector<int> sizes;
  /// For a logistic model, the deviance and the share of it that is explained.
  std::vector<double> rss;
  std::vector<double> r_squared;
  /// The relative duality gap. For SCAD, MCP and logistic models, the worst violation of the
  /// conditions for a stationary point, over the penalty. NaN for least angle regression.
  std::vector<double> gaps;
  std::vector<PathEvent> events;
  /// False if the path was cut short or any gap is above 1e-6, or for a logistic model 1e-4. A note
  /// then says why.
  bool converged = true;
  std::size_t rows_used = 0;
  /// For a logistic model, the response's two values, the event last.
  std::vector<std::string> classes;
  std::vector<Note> notes;
};

/// Follows a penalised fit as its penalty relaxes. Throws `InputError` if the data or options
/// cannot be used.
CoefficientPath path(const Dataset& data, const Options& options = {}, const Context& context = {});

}  // namespace varsieve
