#include "inference/jackknife.hpp"

#include <algorithm>
#include <cmath>

#include "logistic/logistic_refit.hpp"
#include "logistic/outcomes.hpp"
#include "numeric/gram_factor.hpp"
#include "numeric/householder.hpp"
#include "numeric/triangular.hpp"
#include "tuning/count_table.hpp"
#include "tuning/folds.hpp"

namespace varsieve::selective {
namespace {

/// The weighted least-squares problem whose solution is the fit.
struct Working {
  std::vector<double> roots;
  /// Already multiplied by the roots of the weights.
  std::vector<double> response;
};

Working linear_working(const Design& design) {
  Working working{std::vector<double>(design.rows()), design.read(design.columns())};
  for (int row = 0; row < design.rows(); ++row) {
    working.roots[row] = design.root_weight(row);
    working.response[row] =
        (working.response[row] - design.mean(design.columns())) * working.roots[row];
  }
  return working;
}

Working logistic_working(const Design& design, const std::vector<double>& log_odds) {
  Working working{std::vector<double>(design.rows()), design.read(design.columns())};
  for (int row = 0; row < design.rows(); ++row) {
    const double chance = probability_of(log_odds[row]);
    const double variance = std::max(chance * (1 - chance), epsilon);
    working.roots[row] = design.root_weight(row) * std::sqrt(variance);
    working.response[row] =
        (log_odds[row] + (working.response[row] - chance) / variance) * working.roots[row];
  }
  return working;
}

class Jackknife {
 public:
  Jackknife(const Design& design, const Subset& model, Working working)
      : design_(design), q_(design.rows(), 0), residual_(std::move(working.response)) {
    add_column(intercept, working.roots);
    for (const int column : design.columns_of(model)) {
      std::vector<double> cells = design.read(column);
      for (int row = 0; row < design.rows(); ++row)
        cells[row] = (cells[row] - design.mean(column)) * working.roots[row];
      if (design.factor(column) != 0) add_column(design.term_at(column), std::move(cells));
    }
    estimates_.resize(rank());
    residual_.resize(simd::padded(q_.rows()));
    project_out(residual_.data(), q_.columns(), q_.rows(), estimates_.data());
    solve_upper(r_, estimates_);

    covariance_ = Matrix(rank(), rank());
    const Units units(design);
    std::vector<std::vector<int>> members(units_ = units.count());
    for (int row = 0; row < design.rows(); ++row) members[units.of_row[row]].push_back(row);
    for (const std::vector<int>& rows : members) leave_out(rows);
  }

  Finding test(int term, double level) const {
    const auto first = std::ranges::find(owners_, term) - owners_.begin();
    const int df = static_cast<int>(std::ranges::count(owners_, term));
    Finding finding = start_finding(design_, term, holds(aliased_, term) ? 0 : df);
    if (finding.silence != Silence::none) return finding;
    if (design_.width(term) == 1) finding.test.estimate = estimates_[first] / lengths_[first];
    Matrix root(df, df);
    for (int j = 0; j < df; ++j) std::copy_n(covariance_.col(first + j) + first, df, root.col(j));
    if (units_ <= df || holds(resting_on_one_, term) || !cholesky(root, 0)) {
      finding.silence = Silence::too_few_groups;
      return finding;
    }
    std::vector<double> z(&estimates_[first], &estimates_[first] + df);
    solve_upper_transposed(root, z);
    if (design_.width(term) == 1) finding.unit = root(0, 0) / lengths_[first];
    // Hotelling's scaling, since the covariance comes from only so many units.
    const double value =
        df == 1 ? z[0] : std::sqrt(dot(z.data(), z.data(), df) * (units_ - df) / (units_ - 1));
    finding.record(judge_plainly({{value, df}, {1, units_ - df}, level, 1}));
    return finding;
  }

 private:
  static constexpr int intercept = -1;
  /// Of a unit column: less is rounding error.
  static constexpr double least_part = 1e-7;

  int rank() const { return q_.cols(); }

  /// The terms whose columns make up a vector with these coordinates in Q.
  Subset terms_in(std::vector<double> coordinates) const {
    solve_upper(r_, coordinates);
    Subset terms;
    for (int j = 1; j < std::ssize(coordinates); ++j) {
      if (std::abs(coordinates[j]) > least_part) insert(terms, owners_[j]);
    }
    return terms;
  }

  static void insert(Subset& terms, int term) {
    if (!holds(terms, term)) terms = toggled(terms, term);
  }

  void add_column(int term, std::vector<double> cells) {
    const int rows = q_.rows();
    const double length = std::sqrt(dot(cells.data(), cells.data(), rows));
    scale(cells.data(), 1 / length, rows);
    cells.resize(simd::padded(rows));
    std::vector<double> coordinates(rank());
    const double left = project_out(cells.data(), q_.columns(), rows, coordinates.data());
    if (left <= least_part) {
      Subset tangled = terms_in(coordinates);
      insert(tangled, term);
      if (tangled.size() == 1) return;  // A factor that lacks a level here.
      for (const int one : tangled) insert(aliased_, one);
      return;
    }
    standardize(q_.append_column(), cells.data(), rows, 0, 0, 1 / left);
    coordinates.push_back(left);
    r_.grow_square(rank());
    std::ranges::copy(coordinates, r_.col(rank() - 1));
    owners_.push_back(term);
    lengths_.push_back(length);
  }

  /// Adds the square of the change in the estimates when these rows go.
  void leave_out(const std::vector<int>& rows) {
    Matrix rest(rank(), rank());
    for (int j = 0; j < rank(); ++j) rest(j, j) = 1;
    std::vector<double> score(rank());
    std::vector<double> cells(rank());
    for (const int row : rows) {
      for (int j = 0; j < rank(); ++j) cells[j] = q_(row, j);
      add_scaled(score.data(), residual_[row], cells.data(), rank());
      for (int j = 0; j < rank(); ++j) add_scaled(rest.col(j), -cells[j], cells.data(), rank());
    }
    GramFactor factor;
    for (int j = 0; j < rank(); ++j) {
      if (factor.add(j, rest.col(j))) continue;
      std::vector<double> unseen = solve(factor, rest.col(j));
      unseen[j] = -1;
      for (const int term : terms_in(unseen)) insert(resting_on_one_, term);
    }
    std::vector<double> change = solve(factor, score.data());
    solve_upper(r_, change);
    for (int j = 0; j < rank(); ++j)
      add_scaled(covariance_.col(j), change[j], change.data(), rank());
  }

  /// The solution that is zero outside the members of `factor`.
  std::vector<double> solve(const GramFactor& factor, const double* right) const {
    std::vector<double> part;
    for (const int j : factor.members()) part.push_back(right[j]);
    factor.solve(part);
    std::vector<double> whole(rank());
    for (int i = 0; i < factor.size(); ++i) whole[factor.members()[i]] = part[i];
    return whole;
  }

  const Design& design_;
  /// The QR factorization of the intercept and the independent columns, each at unit length.
  Matrix q_;
  Matrix r_;
  std::vector<int> owners_;
  std::vector<double> lengths_;
  std::vector<double> residual_;
  std::vector<double> estimates_;
  Matrix covariance_;
  int units_ = 0;
  Subset aliased_;
  /// Terms that cannot be estimated without some one unit.
  Subset resting_on_one_;
};

/// Rows that are separated say nothing of the finite coefficients, and the others nothing of the
/// infinite ones.
std::vector<Finding> test_on_the_rest(const Design& design, const Subset& model,
                                      const std::vector<double>& log_odds, int separated,
                                      double level) {
  if (separated == design.rows()) return untested(design, model, Silence::separation);
  std::vector<double> sizes(log_odds.size());
  std::ranges::transform(log_odds, sizes.begin(), [](double one) { return std::abs(one); });
  std::ranges::nth_element(sizes, sizes.end() - separated);
  const double least = *(sizes.end() - separated);
  const Design rest =
      design.without_rows([&](int row) { return std::abs(log_odds[row]) >= least; }, 1);
  std::vector<Finding> findings = test_by_jackknife(rest, model, level);
  for (Finding& finding : findings) {
    if (finding.silence == Silence::aliased) finding.silence = Silence::separation;
  }
  return findings;
}

}  // namespace

bool needs_jackknife(const Design& design) {
  if (design.groups() != nullptr) return true;
  const bool is_weighted = design.weight_unit() != 1 || design.total_weight() != design.rows();
  return design.is_binomial() && is_weighted && design.observations() == design.rows() &&
         !looks_like_counts(design);
}

std::vector<Finding> test_by_jackknife(const Design& design, const Subset& model, double level) {
  Working working;
  if (design.is_binomial()) {
    const LogisticEstimate estimate = LogisticRefit(design).estimate(model);
    const std::vector<double> log_odds = linear_predictor(design, estimate.fit);
    if (estimate.separated_rows > 0)
      return test_on_the_rest(design, model, log_odds, estimate.separated_rows, level);
    working = logistic_working(design, log_odds);
  } else {
    working = linear_working(design);
  }
  const Jackknife jackknife(design, model, std::move(working));
  std::vector<Finding> findings;
  for (const int term : model) findings.push_back(jackknife.test(term, level));
  return findings;
}

}  // namespace varsieve::selective
