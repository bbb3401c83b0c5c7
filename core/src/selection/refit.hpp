#pragma once

#include <span>
#include <vector>

#include "data/basis.hpp"
#include "logistic/logistic_refit.hpp"
#include "tuning/proposal.hpp"

namespace varsieve {

/// Fits models to the rows, whichever route the search took. Linear ones are fitted by Householder
/// QR, or by Cholesky if they are large and well conditioned, and one pass over the rows serves
/// them all.
class Refit {
 public:
  /// `terms` holds every term that any of the models has. A search that knew of more columns may
  /// have found a coarser `precision`, which then stands.
  Refit(const Design& design, Subset terms, Precision precision, Job& job);

  /// The loss of an exact fit is zero.
  Fit quality(const Subset& model) const;
  /// A column that earlier ones determine gets NaN.
  LinearFit fit(const Subset& model) const;

  struct Solution {
    LinearFit fit;
    double rss = 0;
    /// The response's sum of squares about its mean.
    double total = 0;
  };
  /// Least squares of each response.
  std::vector<Solution> solve(const Subset& model) const;

 private:
  int place_of(int column) const;
  /// The length of a centred column in the data's own units.
  double unit(int column) const;
  /// These columns, and then the responses.
  Matrix gather_columns(const std::vector<int>& columns) const;

  const Design& design_;
  std::vector<int> columns_;
  /// Its columns are scaled to unit length, from these lengths.
  Matrix factor_;
  std::vector<double> lengths_;
  Precision precision_;
  std::unique_ptr<LogisticRefit> logistic_;
};

/// The intercept alone, even where the response is constant.
LinearFit constant_fit(const Design& design);

/// Every term that any of `models` has.
Subset terms_in(std::span<const Proposal> models);

/// The model with these terms and these coefficients. Its columns that `fit` lacks get zero.
Model make_model(const Design& design, const Subset& terms, const LinearFit& fit);

/// Likewise, with a solution for each response.
Model make_joint_model(const Design& design, const Subset& terms,
                       std::span<const Refit::Solution> solutions);

/// `(Intercept)` first.
std::vector<Coefficient> name_coefficients(const Model& model);

}  // namespace varsieve
