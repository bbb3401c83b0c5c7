#pragma once

#include <map>
#include <optional>
#include <vector>

#include "linear/gram_cache.hpp"
#include "model/subset_state.hpp"

namespace varsieve {

/// An updated QR factorization X = QR of the columns in the model, kept with the products of Q
/// with *every* column. Those give the effect of adding any column in constant time, and a move
/// costs one pass over the data at most. No matrix of all pairs of columns is formed.
class LinearState final : public SubsetState {
 public:
  LinearState(const Basis& basis, GramCache& gram);

  Fit fit() const override { return fit_of(rss_, rank()); }
  Fit with(int term) override;
  Fit without(int term) override;
  void add(int term) override;
  void drop(int term) override;

 private:
  int rank() const { return q_.cols(); }
  Fit fit_of(double rss, int rank) const { return {std::max(rss, basis_.exact_rss), rank + 1}; }
  /// The entry of R, which is a row of the products, for the column in this position.
  double r(int row, int position) const { return products_(columns_[position], row); }

  void clear();
  std::optional<double> quick_gain(int term);
  Fit with_by_projection(int term);
  void add_column(int column);

  double extend_inverse(int position, const double* coordinates, double length);
  void drop_position(int position);
  /// Moves direction `position` of Q into the fit (`sign` 1) or out of it (-1).
  void account_for(int position, double sign);

  const Basis& basis_;
  GramCache& gram_;
  std::vector<int> terms_;
  /// The columns in the model, in the order of Q. Dependent ones are left out, and counted.
  std::vector<int> columns_;
  int dependent_ = 0;

  Matrix q_;
  Matrix products_;              // X'Q, for all columns X.
  Matrix inverse_;               // Of R.
  std::vector<double> effects_;  // Q'y.
  std::vector<double> residual_;
  double rss_ = 0;
  /// For each column, the product of its residual with the response, and with itself.
  std::vector<double> cross_;
  std::vector<double> squares_;
  /// For each term of several columns, the products of their residuals, in the upper triangle.
  std::map<int, Matrix> blocks_;

  Matrix scratch_;
  std::vector<double> coordinates_;
};

}  // namespace varsieve
