#include "experiments/designs/bounds.hpp"

#include <algorithm>
#include <cmath>

#include "base/constants.hpp"

namespace varsieve {
namespace {

/// For X'X with n on the diagonal, 3 within so many nearly equal blocks and -1 between them.
double log_det_in_blocks(double n, int parameters, int blocks) {
  double log_det = (parameters - blocks) * std::log(n - 3);
  double rest = 1;
  for (int block = 0; block < blocks; ++block) {
    const int size = (parameters + block) / blocks;
    log_det += std::log(n - 3 + 4 * size);
    rest -= size / (n - 3 + 4 * size);
  }
  return log_det + std::log(rest);
}

/// For X'X with n on the diagonal and `product` elsewhere.
double log_det_of_block(double n, int size, double product) {
  return (size - 1) * std::log(n - product) + std::log(n + (size - 1) * product);
}

}  // namespace

double log_det_bound(int runs, int parameters) {
  if (parameters > runs) return -infinity;
  if (runs % 4 == 0 || runs == 2) return parameters * std::log(runs);
  if (runs % 4 == 1 || runs == 3) return log_det_of_block(runs, parameters, runs == 3 ? -1 : 1);
  if (runs % 4 == 2) {
    return log_det_of_block(runs, parameters / 2, 2) +
           log_det_of_block(runs, parameters - parameters / 2, 2);
  }
  double most = -infinity;
  for (int blocks = 1; blocks <= parameters; ++blocks)
    most = std::max(most, log_det_in_blocks(runs, parameters, blocks));
  return most;
}

// With the intercept taken out, the other columns have a rank below the number of runs and a known
// sum of squares. The determinant is largest if their eigenvalues share that equally.
double bayesian_log_det_bound(int runs, int parameters, double precision) {
  const int effects = parameters - 1;
  const int rank = std::min(effects, runs - 1);
  return std::log(runs) + rank * std::log(1.0 * runs * effects / rank + precision) +
         (effects - rank) * std::log(precision);
}

double es2_bound(int runs, int factors) {
  const double least_square = runs % 4 == 0 ? 0 : 4;  // Balanced columns have s = n modulo 4.
  return std::max(1.0 * runs * runs * (factors - runs + 1) / ((factors - 1) * (runs - 1)),
                  least_square);
}

}  // namespace varsieve
