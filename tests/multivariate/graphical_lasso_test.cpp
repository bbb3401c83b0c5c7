#include "varsieve/graphical_lasso.hpp"

#include <gmock/gmock.h>

#include "base/constants.hpp"
#include "graphical/log_determinant.hpp"
#include "multivariate/plain_algebra.hpp"

namespace varsieve::testing {
namespace {

using ::testing::HasSubstr;

Grid random_covariance(int rows, int count, unsigned seed, double lean = 0.6, int scales = 1) {
  Simulation simulation(rows, seed);
  return covariance_of(chained_noise(simulation, count, lean, scales));
}

/// Checks the conditions that only the minimum meets, and the figures reported with it.
void expect_optimal(const Grid& covariance, const GraphEstimate& estimate) {
  const Grid precision = dense(estimate.precision);
  Grid inverse = precision;
  long double objective = -invert(inverse);
  int edges = 0;
  for (std::size_t j = 0; j < precision.size(); ++j) {
    for (std::size_t i = 0; i < precision.size(); ++i) {
      const long double cell = precision[j][i];
      const long double penalty = i == j ? 0 : estimate.penalty;
      const long double slope = inverse[j][i] - covariance[j][i];
      const long double violation =
          cell == 0 ? std::abs(slope) - penalty : std::abs(slope - std::copysign(penalty, cell));
      ASSERT_LT(violation, 1e-6 * std::sqrt(covariance[i][i] * covariance[j][j]));
      ASSERT_EQ(cell, precision[i][j]);
      objective += cell * covariance[j][i] + penalty * std::abs(cell);
      edges += i < j && cell != 0 ? 1 : 0;
    }
  }
  EXPECT_NEAR(estimate.objective, static_cast<double>(objective), 1e-8);
  EXPECT_EQ(estimate.edges, edges);
  EXPECT_TRUE(estimate.converged);
  EXPECT_LT(estimate.gap, 1e-7);
}

GraphEstimate estimate_at(const Grid& covariance, double penalty) {
  return graphical_lasso(as_table(covariance), {{penalty}}).estimates.at(0);
}

std::string graph_refusal(const Dataset& table, const GraphicalOptions& options = {{0.1}},
                          const Dataset& start = {}) {
  try {
    graphical_lasso(table, options, {}, start);
  } catch (const InputError& error) {
    return error.what();
  }
  return "";
}

TEST(LogDeterminant, AgreesWithElimination) {
  Job job;
  for (const int size : {1, 4, 11, 12, 13, 24, 37}) {
    Grid grid = random_covariance(50, size, size);
    Matrix matrix(size, size);
    for (int j = 0; j < size; ++j) {
      for (int i = 0; i <= j; ++i) matrix(i, j) = static_cast<double>(grid[j][i]);
    }
    EXPECT_NEAR(log_determinant(matrix, 2, job).value_or(not_a_number), invert(grid), 1e-10);
    EXPECT_FALSE(log_determinant(matrix, 2, job, -matrix(size - 1, size - 1)));
  }
}

TEST(LogDeterminant, OfASparseMatrixIsThatOfItsDenseCopy) {
  Job job;
  for_seeds(12, [&](unsigned seed) {
    Simulation draw(1, seed);
    const int size = draw.integer(50, 300);
    Matrix matrix(size, size);
    for (int edge = size * draw.integer(0, 6) / 2; edge > 0; --edge) {
      const int i = draw.integer(0, size - 1);
      const int j = draw.integer(0, size - 1);
      matrix(i, j) = matrix(j, i) = draw.integer(-9, 9) / 100.0;
    }
    for (int j = 0; j < size; ++j) matrix(j, j) = draw.integer(1, 3);
    EXPECT_NEAR(log_determinant(without_zeros(matrix), 1, job).value_or(not_a_number),
                log_determinant(matrix, 1, job).value_or(not_a_number), 1e-10);
    matrix(0, 1) = matrix(1, 0) = 4;
    EXPECT_FALSE(log_determinant(without_zeros(matrix), 1, job));
  });
}

TEST(GraphicalLasso, EveryPointOfAPathIsOptimal) {
  for_seeds(30, [](unsigned seed) {
    Simulation draw(1, seed);
    const int rows = draw.integer(3, 40);
    const int count = draw.integer(1, 30);
    const Grid covariance = random_covariance(rows, count, seed, 0.3 * (seed % 4), 1 + seed % 3);
    const GraphPath path =
        graphical_lasso(as_table(covariance), {.grid_size = 4, .grid_ratio = 0.005});
    EXPECT_EQ(path.estimates[0].edges, 0);
    for (const GraphEstimate& estimate : path.estimates) expect_optimal(covariance, estimate);
    expect_optimal(covariance, estimate_at(covariance, path.estimates.back().penalty));
  });
}

TEST(GraphicalLasso, TheGapBoundsTheErrorOfALooseSolution) {
  const Grid covariance = random_covariance(20, 30, 1, 0.9);
  const double least = estimate_at(covariance, 0.1).objective;
  const GraphEstimate loose =
      graphical_lasso(as_table(covariance), {.penalty = {0.1}, .tolerance = 0.05}).estimates[0];
  EXPECT_GT(loose.objective, least + 1e-6);
  EXPECT_LE(loose.objective - loose.gap, least);
}

TEST(GraphicalLasso, InvertsADiagonalMatrixExactly) {
  for (const double penalty : {0.0, 0.1}) {
    const GraphEstimate estimate = estimate_at({{4, 0, 0}, {0, 0.25, 0}, {0, 0, 1}}, penalty);
    EXPECT_EQ(estimate.precision.values, (Vector{0.25, 4, 1}));
    EXPECT_EQ(estimate.blocks, 3);
    EXPECT_EQ(estimate.gap, 0);
  }
}

TEST(GraphicalLasso, SolvesSingularMatricesAndIdenticalVariables) {
  const Grid ones(6, std::vector<long double>(6, 1));
  const Grid wide = random_covariance(4, 20, 2);
  for (const double penalty : {0.5, 1e-3}) {
    expect_optimal(ones, estimate_at(ones, penalty));
    expect_optimal(wide, estimate_at(wide, penalty));
  }
  EXPECT_THAT(graph_refusal(as_table(wide), {{0}}), HasSubstr("singular, so it has no inverse"));
  const Grid tall = random_covariance(40, 8, 2);
  expect_optimal(tall, estimate_at(tall, 0));
}

TEST(GraphicalLasso, BlocksGiveTheSameBitsOnAnyThreads) {
  Grid covariance = random_covariance(60, 30, 3, 0.95);
  for (std::size_t j = 0; j < 30; ++j) {
    for (std::size_t i = 0; i < 30; ++i) covariance[j][i] *= i % 3 == j % 3 ? 1 : 0.05;
  }
  const auto on = [&](int threads) {
    return graphical_lasso(as_table(covariance), {.penalty = {0.2}, .threads = threads})
        .estimates[0];
  };
  EXPECT_EQ(on(1).blocks, 3);
  EXPECT_EQ(on(1).precision.values, on(3).precision.values);
  expect_optimal(covariance, on(3));
}

TEST(GraphicalLasso, OneLargeDenseBlockGivesTheSameBitsOnAnyThreads) {
  const Grid covariance = random_covariance(100, 310, 5, 0.3);
  const auto on = [&](int threads) {
    return graphical_lasso(as_table(covariance), {.penalty = {0.03}, .threads = threads})
        .estimates[0];
  };
  const GraphEstimate shared = on(3);
  EXPECT_GT(shared.edges, 310 * 60);  // So that its columns are drafted.
  EXPECT_EQ(on(1).precision.values, shared.precision.values);
  expect_optimal(covariance, shared);
}

TEST(GraphicalLasso, AStartSavesWorkAndCannotMislead) {
  const Grid covariance = random_covariance(15, 25, 4, 0.8, 3);
  const GraphEstimate cold = estimate_at(covariance, 0.05);
  const auto from = [&](const GraphEstimate& start) {
    return graphical_lasso(as_table(covariance), {{0.05}}, {}, as_table(dense(start.precision)))
        .estimates[0];
  };
  EXPECT_LT(from(cold).sweeps, cold.sweeps / 3);
  expect_optimal(covariance, from(estimate_at(random_covariance(5, 25, 5, -0.9), 0.01)));
  EXPECT_THAT(graph_refusal(as_table(covariance), {{0.1}}, as_table({{1}})),
              HasSubstr("The start has 1 variable, but the matrix has 25"));
}

TEST(GraphicalLasso, ComputesTheMatrixFromRows) {
  Simulation simulation(12, 6);
  const std::vector<Vector> columns = chained_noise(simulation, 15, 0.5, 4);
  Dataset rows;
  for (const Vector& column : columns) {
    rows.columns.push_back(
        Column::numbers(std::to_string(rows.columns.size()), plus(Vector(12, 1e4), column)));
  }
  const Grid covariance = covariance_of(columns);
  Grid correlation = covariance;
  for (std::size_t j = 0; j < 15; ++j) {
    for (std::size_t i = 0; i < 15; ++i)
      correlation[j][i] /= std::sqrt(covariance[i][i] * covariance[j][j]);
  }
  expect_optimal(covariance, graphical_lasso(rows, {{0.3}, "covariance"}).estimates[0]);
  expect_optimal(correlation, graphical_lasso(rows, {{0.3}, "correlation"}).estimates[0]);
  EXPECT_THAT(graph_refusal(rows), HasSubstr("must be square"));
  EXPECT_THAT(graph_refusal(with_column(rows, "3", Vector(12, 2)), {{0.3}, "covariance"}),
              HasSubstr("\"3\" is constant"));
}

TEST(GraphicalLasso, RefusesWhatIsNoCovarianceMatrix) {
  const auto refusal_of = [](const Grid& grid) { return graph_refusal(as_table(grid)); };
  EXPECT_THAT(refusal_of({{1, 0.5}, {0.2, 1}}), HasSubstr("not symmetric: row \"v1\", column"));
  EXPECT_THAT(refusal_of({{1, 2}, {2, 1}}), HasSubstr("a correlation of 2"));
  EXPECT_THAT(refusal_of({{1, 0.9, -0.9}, {0.9, 1, 0.9}, {-0.9, 0.9, 1}}),
              HasSubstr("negative eigenvalue"));
  EXPECT_THAT(refusal_of({{1, 0}, {0, 0}}), HasSubstr("0 on its diagonal, for \"v2\""));
  EXPECT_THAT(refusal_of({{1, not_a_number}, {0, 1}}), HasSubstr("missing"));
  EXPECT_THAT(graph_refusal(as_table({{1}}), {{-1}}), HasSubstr("penalty must be"));
  EXPECT_THAT(graph_refusal({}), HasSubstr("empty"));
}

TEST(GraphicalLasso, AcceptsASingularMatrixThatWasRounded) {
  Grid covariance = random_covariance(5, 30, 7);
  for (auto& column : covariance) {
    for (long double& cell : column) cell = static_cast<float>(cell);
  }
  expect_optimal(covariance, estimate_at(covariance, 0.05));
}

TEST(GraphicalLasso, StopsWithTheEstimatesThatItHas) {
  const Dataset table = as_table(random_covariance(20, 30, 8));
  const GraphPath timed = graphical_lasso(table, {.penalty = {0.3, 0.1}, .time_limit = 0});
  ASSERT_EQ(timed.estimates.size(), 1);
  EXPECT_FALSE(timed.estimates[0].converged);
  EXPECT_GT(timed.estimates[0].gap, 0.1);
  EXPECT_THAT(note_of(timed.notes, "time_limit"), HasSubstr("penalty 1 of 2"));
  const GraphPath stopped = graphical_lasso(table, {{0.1}}, {.interrupted = [] { return true; }});
  EXPECT_NE(note_of(stopped.notes, "interrupted"), "");
}

}  // namespace
}  // namespace varsieve::testing
