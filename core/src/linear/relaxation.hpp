#pragma once

#include <span>
#include <vector>

#include "base/job.hpp"
#include "linear/free_terms.hpp"
#include "model/subset_tree.hpp"

namespace varsieve {

/// The columns of a Gram matrix that are too nearly dependent for its inverse to be accurate.
std::vector<int> tangled_columns(const Matrix& gram);

/// A lower bound on the RSS of every model below a node, from the dual of the perspective
/// relaxation of subset selection.
///
/// Let G be the Gram matrix of the free columns and a their products with the response. Take a
/// positive diagonal D that leaves G - D positive definite, and M = (G - D)^-1. Completing two
/// squares shows that for *any* vector g, adding the columns T leaves
///
///     RSS(T) >= base - sum over T of g_j^2 / D_j,    base = RSS(none) - (a - g)' M (a - g).
///
/// With D = 0 and g = 0 this is the classical bound, the RSS with all free columns added. That lets
/// every column help for nothing; here each must pay a price, so the bound is far higher. Any g is
/// valid, so a node inherits its parent's and improves it by one sweep of coordinate ascent. Fixing
/// or dropping a column is one step of Gaussian elimination in M.
class Relaxation {
 public:
  /// Starts from G, a and RSS(none). The `unpriced` columns may not add to a model's rank, and so
  /// pay no toll. Returns false if G has `tangled_columns`, or if the job is stopping.
  bool build(const Matrix& gram, const double* cross, double rss, std::span<const int> unpriced,
             Job& job);
  /// Becomes `parent`, which may be this one, with the columns of `gap` fixed.
  void fix(const Relaxation& parent, Gap gap);
  void drop(Gap gap);

  void set_toll(double toll) { toll_ = toll; }
  /// Returns the number of sweeps made.
  int tighten(const FreeTerms& free, const Demand& demand);
  LossBound bound(const FreeTerms& free, double floor) const;
  /// Sets the rises of each free term, and adds the likely cost of dropping it to its priority.
  void assess(const FreeTerms& free, std::span<Outlook> outlooks) const;
  /// The allowance for rounding that the bound is lowered by.
  double slack() const { return slack_; }

 private:
  enum : int {
    dual_column,      // g
    primal_column,    // M (a - g), the relaxed coefficients
    diagonal_column,  // D
    reciprocal_column,
    root_column,
    edge_column,  // The largest |g_j| that costs nothing.
    unpriced_column,
    pivot_column,
    column_count
  };

  const double* dual() const { return vectors_.col(dual_column); }
  const double* primal() const { return vectors_.col(primal_column); }
  const double* diagonal() const { return vectors_.col(diagonal_column); }
  const double* reciprocal() const { return vectors_.col(reciprocal_column); }
  /// What a term is charged: the price, and a toll on each column after its first.
  double charge(const FreeTerms& free, int slot) const {
    return free.width(slot) == 1 ? price_ : price_ + toll_ * tolled_columns(free, slot);
  }
  /// Above zero, so that it can grow by factors, but lost in rounding.
  double least_price() const { return slack_ / 1024; }
  double tolled_columns(const FreeTerms& free, int slot) const;
  /// The sum of g_j^2 / D_j over a term's columns.
  double claim(const FreeTerms& free, int slot) const;
  /// How much of a term the relaxed solution holds, from 0 to 1.
  double presence(const FreeTerms& free, int slot) const;

  void update(const Matrix& inverse, int column, double factor, double step);
  void centre_diagonal(int first, int count, double boldness);
  void adjust_price(const FreeTerms& free, const Demand& demand);
  void set_edges(const FreeTerms& free);

  Matrix vectors_;
  Matrix inverse_;  // M
  double base_ = 0;
  double slack_ = 0;
  bool swept_ = false;
  double price_ = 0;
  double toll_ = 0;
};

}  // namespace varsieve
