#include "logistic/additions.hpp"

#include <optional>

namespace varsieve {
namespace {

/// With a smaller share of its squares left by the model's columns, a column's step is unreliable.
constexpr double least_share_left = 1e-7;
/// A quick forecast finds that share by subtraction, which costs no more than two digits down to
/// here. Its bound allows for a Hessian that has lost eight more.
constexpr double least_share_by_subtraction = 1e-2;
constexpr double rounding_of_gain = 1e-5;
/// A quick bound serves if it is this close, in the units of a criterion. Only a term that gains
/// too little to matter has one so loose.
constexpr double loosest_quick_bound = 1;
/// So many terms share one product with the model's columns.
constexpr std::size_t terms_per_panel = 24;

/// The fit that terms are added to, as it is after its last Newton step.
struct Origin {
  Origin(const Outcomes& outcomes, const LogisticFit& fit)
      : fit(fit),
        residual(outcomes.rows(), 1),
        deviance(outcomes.forecast(fit.fitted(), fit.step()).deviance),
        step_move(outcomes.largest_move(fit.step())) {
    const int rows = outcomes.rows();
    multiply(residual.col(0), fit.step(), fit.fitted().variance(), rows);
    step_length = std::sqrt(dot(residual.col(0), fit.step(), rows));
    scale(residual.col(0), -1, rows);
    add_scaled(residual.col(0), 1, fit.fitted().residual(), rows);
    for (int j = 0; j < fit.columns().cols(); ++j)
      moves.push_back(outcomes.largest_move(fit.columns().col(j)));
  }

  const LogisticFit& fit;
  /// It is orthogonal to the fit's columns.
  Matrix residual;
  double deviance;
  /// The largest moves in log odds of the step and of each column, and the step's length in the
  /// Hessian's norm.
  double step_move;
  std::vector<double> moves;
  double step_length = 0;
};

class Forecaster {
 public:
  Forecaster(const LogisticProblem& problem, const Origin& origin)
      : problem_(problem), origin_(origin), base_(origin.fit), rows_(origin.residual.rows()) {}

  void forecast(std::span<const int> terms, std::span<Forecast> out) {
    multiply_columns(terms);
    int place = 0;
    for (std::size_t i = 0; i < terms.size(); place += problem_.width(terms[i++])) {
      const auto quick = problem_.width(terms[i]) == 1 ? quickly(terms[i], place) : std::nullopt;
      out[i] = quick ? *quick : by_rows(terms[i], place);
    }
  }

  double work() const { return work_; }

 private:
  int rank() const { return base_.columns().cols(); }

  /// Regresses each column of `terms` on the model's, in the inner product of the Hessian.
  void multiply_columns(std::span<const int> terms) {
    int count = 0;
    for (const int term : terms) count += problem_.width(term);
    products_ = Matrix(rank(), count);
    squares_.assign(count, 0.0);
    for (int first = 0; first < rows_; first += RowSet::block) {
      scratch_.reshape(std::min(RowSet::block, rows_ - first), count);
      int place = 0;
      for (const int term : terms) {
        for (int j = 0; j < problem_.width(term); ++j, ++place) {
          const double* column = problem_.basis().of(term)[j] + first;
          multiply(scratch_.col(place), column, base_.fitted().variance() + first, scratch_.rows());
          squares_[place] += dot(scratch_.col(place), column, scratch_.rows());
        }
      }
      Columns<const double> block = base_.columns().columns();
      block.first += first;
      add_cross_products(products_.columns(), block, scratch_.columns(), scratch_.rows());
    }
    slopes_ = products_;
    for (int j = 0; j < count; ++j) base_.divide({slopes_.col(j), slopes_.col(j) + rank()});
    work_ += count * (rows_ * (rank() / 14.0 + 1) + 20.0 * rank() + 100);
  }

  double explained(int place) const {
    return dot(products_.col(place), slopes_.col(place), rank());
  }

  /// `Outcomes::forecast` without forming the step. If no row's log odds move by more than t <= 1,
  /// no variance falls by a share above t, which bounds what that function adds up.
  std::optional<Forecast> quickly(int term, int place) const {
    const int column = problem_.basis().starts[term];
    const double left = squares_[place] - explained(place);
    if (!(left > least_share_by_subtraction * squares_[place])) return {};
    const double score = dot(problem_.basis().matrix.col(column), origin_.residual.col(0), rows_);
    double move = problem_.largest_move(column);
    for (int k = 0; k < rank(); ++k) move += std::abs(slopes_(k, place)) * origin_.moves[k];
    move = origin_.step_move + move * std::abs(score) / left;
    const double gain = score * score / left;
    const double square = std::pow(origin_.step_length + std::sqrt(gain), 2);
    const double excess = square * (move * (1 + 2 * move) / 3 + rounding_of_gain);
    if (!(move <= 1 && excess <= loosest_quick_bound)) return {};
    return Forecast{origin_.deviance - gain, square * move, origin_.deviance - gain - excess};
  }

  Forecast by_rows(int term, int place) {
    const Columns<const double> columns = problem_.basis().of(term);
    work_ += columns.count * rows_ * (rank() / 8.0 + 2);
    left_.reshape(rows_, columns.count);
    left_squares_.clear();
    scratch_.reshape(rows_, 2);
    double* step = scratch_.col(1);
    std::copy_n(base_.step(), rows_, step);
    for (int j = 0; j < columns.count; ++j) {
      if (!project_out(columns[j], place + j, j)) return {base_.fit().loss, infinity, -infinity};
      add_scaled(step, dot(left_.col(j), origin_.residual.col(0), rows_) / left_squares_[j],
                 left_.col(j), rows_);
    }
    return problem_.outcomes().forecast(base_.fitted(), step);
  }

  /// Sets the term's column `j` to what the model and its earlier columns leave of `column`.
  /// Returns whether enough is left.
  bool project_out(const double* column, int place, int j) {
    double removed = explained(place);
    double* left = left_.col(j);
    std::copy_n(column, rows_, left);
    scale(slopes_.col(place), -1, rank());
    add_combination(left, base_.columns().columns(), slopes_.col(place), rows_);
    for (int i = 0; i < j; ++i) {
      const double part = product(left_.col(i), left) / left_squares_[i];
      add_scaled(left, -part, left_.col(i), rows_);
      removed += part * part * left_squares_[i];
    }
    return left_squares_.emplace_back(product(left, left)) > least_share_left * removed;
  }

  double product(const double* a, const double* b) {
    multiply(scratch_.col(0), a, base_.fitted().variance(), rows_);
    return dot(scratch_.col(0), b, rows_);
  }

  const LogisticProblem& problem_;
  const Origin& origin_;
  const LogisticFit& base_;
  int rows_;
  /// For each column of the terms: its products with the model's, its regression on them, and its
  /// product with itself.
  Matrix products_;
  Matrix slopes_;
  std::vector<double> squares_;
  Matrix left_;
  std::vector<double> left_squares_;
  Matrix scratch_;
  double work_ = 0;
};

}  // namespace

std::vector<Forecast> forecast_additions(const LogisticProblem& problem, const LogisticFit& base,
                                         std::span<const int> terms, int threads, double& work) {
  const double exact = problem.exact_loss();
  std::vector<Forecast> forecasts(terms.size(), {exact, 0, exact});
  if (base.fit().loss <= exact) return forecasts;
  const Origin origin(problem.outcomes(), base);
  constexpr std::size_t cells_per_task = 1 << 18;
  const std::size_t per_task =
      std::max(cells_per_task / problem.outcomes().rows(), terms_per_panel);
  std::vector<double> spent((terms.size() + per_task - 1) / per_task);
  parallel_for(spent.size(), threads, [&](std::size_t task) {
    Forecaster forecaster(problem, origin);
    const std::size_t end = std::min(terms.size(), (task + 1) * per_task);
    for (std::size_t first = task * per_task; first < end; first += terms_per_panel) {
      const std::size_t count = std::min(terms_per_panel, end - first);
      forecaster.forecast(terms.subspan(first, count), std::span(forecasts).subspan(first, count));
    }
    spent[task] = forecaster.work();
  });
  for (const double part : spent) work += part;
  return forecasts;
}

}  // namespace varsieve
