#pragma once

#include <span>
#include <vector>

#include "data/basis.hpp"
#include "model/subset.hpp"

namespace varsieve {

/// Fits the models that are to be reported by Householder QR of the rows, whichever route the
/// search took. One pass over the rows serves them all. Terms are those of the design.
class Refit {
 public:
  /// `terms` holds, in order, every term that any of the models has.
  Refit(const Design& design, const Basis& basis, std::vector<int> terms, Job& job);

  /// Zero for an exact fit.
  double rss(const Subset& model) const;
  Model model(const Subset& model) const;

 private:
  int start_of(int term) const;
  /// The length of a centred column in the data's own units.
  double unit(int term, int part) const;
  /// The model's columns and then the response.
  Matrix columns_of(const Subset& model) const;
  /// The coefficients of those unit columns, with NaN for dependent ones.
  std::vector<double> solve(const Subset& model) const;

  const Design& design_;
  const Basis& basis_;
  std::vector<int> terms_;
  std::vector<int> starts_;
  /// Its columns are scaled to unit length, from these lengths.
  Matrix factor_;
  std::vector<double> lengths_;
};

}  // namespace varsieve
