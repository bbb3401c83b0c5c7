#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "focus/full_model.hpp"
#include "model/constraints.hpp"

/// Every model is scored from the full one. With V its covariance, b its coefficients, c the
/// focus's gradient and h = Vc, leaving out the set D moves the estimate by -h' inverse(V) b and
/// saves the variance h' inverse(V) h, all taken over D. Both are cells of a Schur complement, so
/// each further column that is left out costs one step of elimination.
namespace varsieve::fic {

/// What leaving out some columns does.
struct Omission {
  /// How far it moves each gradient's estimate. The mean gradient's is last.
  std::vector<double> shifts;
  double variance_saved = 0;
  /// The Wald statistic of those columns.
  double wald = 0;
  int columns = 0;

  /// Leaves out one more. `row` is its row of the border, and `pivot` its cell of V.
  void absorb(const double* row, double pivot) {
    const int gradients = static_cast<int>(shifts.size());
    const double inverse = 1 / pivot;
    const double coefficient = row[gradients];
    for (int g = 0; g < gradients; ++g) shifts[g] -= row[g] * coefficient * inverse;
    for (int g = 0; g + 1 < gradients; ++g) variance_saved += row[g] * row[g] * inverse;
    wald += coefficient * coefficient * inverse;
    ++columns;
  }
  double squared_shift() const {
    double sum = 0;
    for (std::size_t g = 0; g + 1 < shifts.size(); ++g) sum += shifts[g] * shifts[g];
    return sum;
  }
};

/// V for some columns, each row preceded by its border: h for each gradient, and then b.
struct Tableau {
  Tableau(int gradients, int columns)
      : omission{std::vector<double>(gradients)},
        border(gradients + 1),
        columns(columns),
        cells(static_cast<std::size_t>(columns) * (border + columns)) {}

  double* row(int i) { return &cells[static_cast<std::size_t>(i) * (border + columns)]; }
  const double* row(int i) const {
    return &cells[static_cast<std::size_t>(i) * (border + columns)];
  }

  /// Becomes `from`, which may be itself, with the columns from `first` to before `end` left out.
  /// Only the lower triangle of the columns before `first` is then up to date.
  void leave_out(const Tableau& from, int first, int end);
  /// Leaves out a column that is in, or takes back one that is out, and updates all cells.
  void sweep(int column);
  /// What it would become by sweeping these columns, at a cost that depends on them alone. The
  /// result lies in `scratch`, whose memory is reused.
  const Omission& after(std::span<const int> swept, Tableau& scratch) const;

  Omission omission;
  int border;
  int columns;
  std::vector<double> cells;
};

/// The models to choose among, and their scores.
class Scorer {
 public:
  /// `gradients` are those of `Target`. The constraints are over the design's terms.
  Scorer(const Design& design, const FullModel& full, const Matrix& gradients,
         const Constraints& constraints, bool truncates);

  /// Of the columns of the optional terms, in order.
  const Tableau& tableau() const { return tableau_; }
  const Constraints& constraints() const { return constraints_; }
  int terms() const { return static_cast<int>(starts_.size()) - 1; }
  /// The terms that are not kept.
  const std::vector<int>& optional() const { return optional_; }
  /// Where a term's columns start in the tableau. A kept one has none.
  int start(int term) const { return starts_[term]; }
  std::vector<int> columns_of(std::span<const int> terms) const;
  std::vector<int> absent_from(const Subset& model) const;
  Omission omission_of(const Subset& model) const {
    Tableau scratch(0, 0);
    return tableau_.after(columns_of(absent_from(model)), scratch);
  }

  /// Each of these is a mean over the points of the focus.
  double variance(const Omission& omission) const;
  double squared_bias(const Omission& omission) const {
    return omission.squared_shift() - omission.variance_saved;
  }
  double mse(const Omission& omission) const {
    const double bias = squared_bias(omission);
    return variance(omission) + (truncates_ && bias < 0 ? 0 : bias);
  }
  /// What models are ranked by: `mse`, and then the unbiased estimate. Models often tie, as do all
  /// of one size and no bias over a table's own rows, and rounding must not choose among them.
  double rank(const Omission& omission) const {
    constexpr double tie_breaker = 1e-9;  // Below the precision of a float.
    const auto rounded = [&](double value) { return static_cast<float>(value / unit_) * unit_; };
    return rounded(mse(omission)) + tie_breaker * rounded(std::min(squared_bias(omission), 0.0));
  }
  /// The classical criterion, divided by the number of rows.
  double fic(const Omission& omission) const {
    return omission.squared_shift() + 2 * (most_saved_ - omission.variance_saved);
  }
  /// By leaving out every optional term.
  double most_saved() const { return most_saved_; }
  /// Of the full model's estimate of the mean over the points.
  double variance_of_mean() const { return variance_of_mean_; }

 private:
  const Constraints& constraints_;
  bool truncates_;
  std::vector<int> optional_;
  std::vector<int> starts_;
  Tableau tableau_{0, 0};
  double full_variance_ = 0;
  /// Brings errors in any units within the range of a float.
  double unit_ = 1;
  double variance_of_mean_ = 0;
  double most_saved_ = 0;
};

inline double Scorer::variance(const Omission& omission) const {
  constexpr double rounding = 1e-13;  // A coefficient that is left out has none at all.
  const double left = full_variance_ - omission.variance_saved;
  return left > rounding * full_variance_ ? left : 0;
}

}  // namespace varsieve::fic
