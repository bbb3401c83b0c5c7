#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "varsieve/context.hpp"
#include "varsieve/dataset.hpp"
#include "varsieve/limits.hpp"
#include "varsieve/option_rules.hpp"
#include "varsieve/value.hpp"

namespace varsieve {

namespace limits {
/// Variables of a graphical lasso, which holds several square matrices of them (0.8 GB each).
inline constexpr std::size_t graph_variables = 10'000;
}  // namespace limits

struct GraphicalOptions {
  std::vector<double> penalty = {};
  std::string matrix = "given";
  std::optional<int> grid_size = {};
  std::optional<double> grid_ratio = {};
  double tolerance = 1e-8;
  std::optional<int> threads = {};
  std::optional<double> time_limit = {};

  void describe(auto& field) {
    field.group("Graphical lasso");
    field("penalty", penalty, AtLeast{0},
          "The penalty on each cell off the diagonal. Several make a path, as does none.");
    field("matrix", matrix, OneOf{"given", "covariance", "correlation"},
          "given takes the table as the matrix S. The others compute S from rows of data, with "
          "divisor n.");
    field("grid_size", grid_size, Between{1, limits::grid},
          "The penalties of an automatic path. 10 if unset.");
    field("grid_ratio", grid_ratio, Between{1e-6, 1},
          "Its least penalty over the largest, which gives no edge. 0.1 if unset.");
    field("tolerance", tolerance, Between{1e-12, 0.1},
          "Stop when a sweep changes the fitted correlations by less than this, and the duality "
          "gap is less than this for each variable.");
    field.group("Running");
    field("threads", threads, Between{1, 1024},
          "Threads to use; all cores if unset. The result does not depend on it.");
    field("time_limit", time_limit, AtLeast{0},
          "Seconds after which to return what has been found so far.");
  }
};

/// The estimate at one penalty.
struct GraphEstimate {
  double penalty = 0;
  /// Symmetric and positive definite.
  SparseMatrix precision;
  /// The minimum of the objective lies between `objective - gap` and `objective`.
  double objective = 0;
  double gap = 0;
  /// The objective without its penalty.
  double loss = 0;
  /// Pairs of variables whose cell is not zero, and the groups that those connect.
  int edges = 0;
  int blocks = 0;
  int sweeps = 0;
  bool converged = false;
};

struct GraphPath {
  /// From the largest penalty to the least, and never empty.
  std::vector<GraphEstimate> estimates;
  std::vector<Note> notes;
};

/// Finds, for each penalty, the positive definite K that minimises
///
///     tr(SK) - log det K + penalty * (the sum of |K(i, j)| over i != j).
///
/// S may be singular. Each estimate starts from the one before, and the first from `start`, a
/// precision matrix of the same variables, if that has any columns. Throws `InputError` unless S is
/// symmetric and positive semidefinite, with a positive diagonal.
GraphPath graphical_lasso(const Dataset& table, const GraphicalOptions& options,
                          const Context& context = {}, const Dataset& start = {});

}  // namespace varsieve
