#include "support/path_checks.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include <gtest/gtest.h>

namespace varsieve::testing {
namespace {

double penalty_slope(const Options& options, double lambda, double size) {
  const double l1 = lambda * options.l1_ratio;
  const double ridge = lambda * (1 - options.l1_ratio) * size;
  if (options.method == "mcp")
    return std::max(l1 - size / options.concavity.value_or(3), 0.0) + ridge;
  const double a = options.concavity.value_or(3.7);
  if (options.method == "scad" && size > l1) return std::max(a * l1 - size, 0.0) / (a - 1) + ridge;
  return l1 + ridge;
}

}  // namespace

Vector coefficients_at(const CoefficientPath& path, std::size_t point) {
  const SparseMatrix& matrix = path.coefficients;
  Vector values(matrix.row_names.size());
  for (int i = matrix.starts[point]; i < matrix.starts[point + 1]; ++i)
    values[matrix.rows[i]] = matrix.values[i];
  return values;
}

StandardFit standard_fit(const Dataset& data, const Options& options, const CoefficientPath& path,
                         std::size_t point) {
  const Vector weights =
      options.weights ? cells_of(column_of(data, *options.weights)) : Vector(data.rows(), 1.0);
  const double total = std::accumulate(weights.begin(), weights.end(), 0.0);
  const auto mean_product = [&](const Vector& a, const Vector& b) {
    double sum = 0;
    for (std::size_t i = 0; i < a.size(); ++i) sum += weights[i] * a[i] * b[i];
    return sum / total;
  };
  const Vector ones(data.rows(), 1.0);
  StandardFit fit{coefficients_at(path, point)};
  Vector fitted(data.rows(), path.intercepts[point]);
  for (std::size_t j = 0; j < fit.coefficients.size(); ++j) {
    if (fit.coefficients[j] != 0)
      fitted = plus(fitted, cells_of(data.columns[j]), fit.coefficients[j]);
  }
  const Vector y = cells_of(column_of(data, "y"));
  double deviance = 0;
  for (std::size_t i = 0; i < y.size() && !path.classes.empty(); ++i) {
    deviance += 2 * weights[i] * std::log1p(std::exp((1 - 2 * y[i]) * fitted[i]));
    fitted[i] = 1 / (1 + std::exp(-fitted[i]));
  }
  const Vector residual = plus(y, fitted, -1);
  for (std::size_t j = 0; j < fit.coefficients.size(); ++j) {
    Vector column = cells_of(data.columns[j]);
    column = plus(column, ones, -mean_product(column, ones));
    const double deviation = std::sqrt(mean_product(column, column));
    const double unit = options.standardize && deviation > 1e-14 ? deviation : 1;
    fit.coefficients[j] *= unit;
    fit.gradient.push_back(mean_product(column, residual) / unit);
  }
  fit.mean_residual = mean_product(residual, ones);
  fit.rss = path.classes.empty() ? mean_product(residual, residual) * total : deviance;
  return fit;
}

void expect_optimal(const Dataset& data, const Options& options, double tolerance) {
  const CoefficientPath found = path(data, options);
  ASSERT_TRUE(found.converged) << found.notes.back().message;
  const double noise = 1e-9 * std::sqrt(found.rss[0] / static_cast<double>(data.rows()));
  for (std::size_t point = 0; point < found.grid.size() && !::testing::Test::HasFailure();
       ++point) {
    const StandardFit fit = standard_fit(data, options, found, point);
    EXPECT_NEAR(fit.mean_residual, 0, noise);
    EXPECT_NEAR(fit.rss, found.rss[point], 1e-8 * found.rss[0]);
    for (std::size_t j = 0; j < fit.gradient.size(); ++j) {
      const double factor = options.penalty_factors.empty() ? 1 : options.penalty_factors[j];
      const double lambda = std::isinf(factor) ? factor : found.grid[point] * factor;
      const double value = fit.coefficients[j];
      const bool bounded_only = value == 0 || options.method == "lar";
      const double broken =
          bounded_only
              ? std::abs(fit.gradient[j]) - lambda * options.l1_ratio
              : std::abs(fit.gradient[j] -
                         std::copysign(penalty_slope(options, lambda, std::abs(value)), value));
      EXPECT_LE(broken, tolerance * lambda + noise) << "point " << point << ", column " << j;
      if (options.method != "lar" || value == 0) continue;
      EXPECT_NEAR(std::abs(fit.gradient[j]), lambda, tolerance * lambda + noise);
    }
  }
}

Dataset two_level_design(Simulation& simulation, int factors) {
  std::vector<Vector> mains(factors, Vector(simulation.rows()));
  Vector y(simulation.rows());
  for (int a = 0; a < factors; ++a) {
    for (double& level : mains[a]) level = 2 * simulation.integer(0, 1) - 1;
    simulation.add("f" + std::to_string(a), mains[a]);
    y = plus(y, mains[a], a < 3 ? 2 : simulation.integer(-1, 1));
  }
  for (int a = 0; a < factors; ++a) {
    for (int b = 0; b < a; ++b) {
      Vector product = mains[a];
      for (int row = 0; row < simulation.rows(); ++row) product[row] *= mains[b][row];
      simulation.add("f" + std::to_string(a) + "f" + std::to_string(b), product);
    }
  }
  for (double& value : y) value += simulation.integer(-1, 1);
  return simulation.finish(0, 0, y);
}

}  // namespace varsieve::testing
