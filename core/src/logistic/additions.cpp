#include "logistic/additions.hpp"

namespace varsieve {
namespace {

/// With a smaller share of its squares left by the model's columns, a column's step is unreliable.
constexpr double least_share_left = 1e-7;

class Forecaster {
 public:
  Forecaster(const LogisticProblem& problem, const LogisticFit& base, const Matrix& weighted)
      : problem_(problem),
        base_(base),
        weighted_(weighted),
        rows_(weighted.rows()),
        step_(rows_, 1),
        scratch_(rows_, 1) {}

  Forecast forecast(int term) {
    const Columns<const double> columns = problem_.basis().of(term);
    const Fitted& fitted = base_.fitted();
    left_.reshape(rows_, columns.count);
    squares_.clear();
    std::copy_n(base_.step(), rows_, step_.col(0));
    for (int j = 0; j < columns.count; ++j) {
      if (!project_out(columns[j], j)) return {base_.fit().loss, infinity, -infinity};
      add_scaled(step_.col(0), dot(left_.col(j), fitted.residual(), rows_) / squares_[j],
                 left_.col(j), rows_);
    }
    return problem_.outcomes().forecast(fitted, step_.col(0));
  }

 private:
  /// Sets the term's column `j` to what the model and its earlier columns leave of `column`, in the
  /// inner product of the Hessian. Returns whether enough is left.
  bool project_out(const double* column, int j) {
    products_.assign(weighted_.cols(), 0.0);
    add_cross_products({products_.data(), 0, 1}, weighted_.columns(), {column, 0, 1}, rows_);
    coordinates_ = products_;
    base_.divide(coordinates_);
    double removed = dot(products_.data(), coordinates_.data(), weighted_.cols());
    scale(coordinates_.data(), -1, weighted_.cols());
    double* left = left_.col(j);
    std::copy_n(column, rows_, left);
    add_combination(left, base_.columns().columns(), coordinates_.data(), rows_);
    for (int i = 0; i < j; ++i) {
      const double part = product(left_.col(i), left) / squares_[i];
      add_scaled(left, -part, left_.col(i), rows_);
      removed += part * part * squares_[i];
    }
    return squares_.emplace_back(product(left, left)) > least_share_left * removed;
  }

  double product(const double* a, const double* b) {
    multiply(scratch_.col(0), a, base_.fitted().variance(), rows_);
    return dot(scratch_.col(0), b, rows_);
  }

  const LogisticProblem& problem_;
  const LogisticFit& base_;
  /// The model's columns times the variances.
  const Matrix& weighted_;
  int rows_;
  Matrix step_;
  Matrix scratch_;
  Matrix left_;
  std::vector<double> squares_;
  std::vector<double> products_;
  std::vector<double> coordinates_;
};

}  // namespace

std::vector<Forecast> forecast_additions(const LogisticProblem& problem, const LogisticFit& base,
                                         std::span<const int> terms, int threads, double& work) {
  const double exact = problem.exact_loss();
  std::vector<Forecast> forecasts(terms.size(), {exact, 0, exact});
  if (base.fit().loss <= exact) return forecasts;
  Matrix weighted = base.columns();
  const int rows = weighted.rows();
  for (int j = 0; j < weighted.cols(); ++j)
    multiply(weighted.col(j), base.fitted().variance(), rows);
  const double work_per_column = rows * (weighted.cols() / 4.0 + 2) + 20.0 * weighted.cols() + 100;
  for (const int term : terms) work += problem.width(term) * work_per_column;
  constexpr double work_per_task = 5e5;
  const auto per_task = static_cast<std::size_t>(work_per_task / work_per_column) + 1;
  parallel_for((terms.size() + per_task - 1) / per_task, threads, [&](std::size_t task) {
    Forecaster forecaster(problem, base, weighted);
    for (std::size_t i = task * per_task; i < std::min(terms.size(), (task + 1) * per_task); ++i)
      forecasts[i] = forecaster.forecast(terms[i]);
  });
  return forecasts;
}

}  // namespace varsieve
