#pragma once

#include <span>
#include <vector>

#include "base/constants.hpp"
#include "predictors/working_set.hpp"
#include "varsieve/options.hpp"

namespace varsieve {

/// A path is asked for, and given, in standard columns and in *levels*: a level is lambda, or the
/// Dantzig bound over n. So folds of different sizes share one grid.
struct PathRequest {
  const Options& options;
  /// Each block's penalty is the level times its weight. Zero keeps it in, and infinity out.
  std::vector<double> weights;
  /// The standard deviation that each block's penalty sees as one unit: 1 if it is standardized.
  std::vector<double> units;
  /// Decreasing. Empty asks for the knots or, from a method without any, the automatic grid.
  std::vector<double> grid = {};
  /// The automatic grid: so many points, from the least level that keeps all out to a share of it.
  int grid_size = 0;
  double grid_ratio = 0;
  /// The path ends before a point with more blocks than this.
  int most_blocks = 0;

  std::vector<int> unpenalized() const;
  bool wants_knots() const { return grid.empty() && grid_size == 0; }
  /// `grid`, or else the automatic one: geometric or, for a ratio of zero, evenly spaced.
  std::vector<double> levels(double largest) const;
};

struct PathPoint {
  double level = 0;
  /// In increasing order, and whole blocks.
  std::vector<int> columns = {};
  std::vector<double> values = {};
  int blocks = 0;
  /// The squared length of the residual, or the deviance over the total weight.
  double loss = 0;
  double gap = not_a_number;
  /// The fit at the columns' means, where that is not the mean of the response.
  std::optional<double> intercept = {};

  LinearFit restored(const Standardization& scales) const {
    return scales.restore(columns, values, intercept);
  }
};

/// How far a logistic path may break the conditions for a minimum, as a share of the penalty.
inline constexpr double promised_logistic_violation = 1e-4;

struct Path {
  std::vector<PathPoint> points = {};
  /// The least level that keeps every penalised block out.
  double largest = 0;
  /// `work_limit` means that the solver ran out of room, or of steps.
  Stop stop = Stop::finished;
  /// The largest gap at which a point counts as solved.
  double promised_gap = 1e-6;
  /// Whether a logistic path ended because next to no deviance was left.
  bool saturated = false;
};

/// The point with these coefficients, and this gradient, on the positions of `set`.
PathPoint point_at(const WorkingSet& set, double level, std::span<const double> coefficients,
                   std::span<const double> gradient);

/// Collects the points of a piecewise linear path: its knots, or where it crosses a grid.
class KnotRecorder {
 public:
  KnotRecorder(const PathRequest& request, double largest);

  /// The path has gone straight down to `level`; `at` gives any point on the way. Returns false
  /// once no more points are wanted.
  bool reach(double level, const std::function<PathPoint(double)>& at);
  Path finish(Stop stop);

 private:
  const PathRequest& request_;
  std::vector<double> grid_;
  Path path_;
};

}  // namespace varsieve
