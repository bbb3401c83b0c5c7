#pragma once

#include <span>
#include <vector>

#include "predictors/predictors.hpp"

namespace varsieve {

/// The blocks that a solver holds, and all products of their columns. Columns have *positions*, in
/// the order in which they came. The set only grows.
class WorkingSet {
 public:
  explicit WorkingSet(Predictors& predictors);

  Predictors& predictors() const { return predictors_; }
  const Blocks& blocks() const { return predictors_.blocks(); }
  int size() const { return static_cast<int>(columns_.size()); }
  bool holds_all() const { return size() == blocks().columns(); }
  const std::vector<int>& held_blocks() const { return held_blocks_; }
  const std::vector<int>& columns() const { return columns_; }
  /// Negative for a column that is not held. The columns of a block lie together.
  int position(int column) const { return positions_[column]; }
  const double* products(int position) const { return gram_.col(position); }
  Columns<const double> gram() const { return gram_.columns(0, size()); }
  /// With the response.
  const std::vector<double>& cross() const { return cross_; }

  /// Holds those of `blocks` that it does not yet. Returns false, and holds none, if they would
  /// take it past `limits::path_columns`.
  bool hold(std::span<const int> blocks);
  /// Sets `gradient` at `coefficients`, for the positions from `first`. Both are resized to fit.
  void find_gradient(std::vector<double>& coefficients, std::vector<double>& gradient,
                     int first = 0) const;
  /// The squared length of the residual.
  double loss(std::span<const double> coefficients, std::span<const double> gradient) const;

  /// Takes all products again, after the predictors have changed them.
  void renew_products();
  /// Shifts the products with the response, so that `gradient` is the gradient at `coefficients`.
  void aim(std::span<const double> coefficients, std::span<const double> gradient);

 private:
  void take_products(int first_new);
  Predictors& predictors_;
  std::vector<int> held_blocks_;
  std::vector<int> columns_;
  std::vector<int> positions_;
  std::vector<double> cross_;
  Matrix gram_;
};

}  // namespace varsieve
