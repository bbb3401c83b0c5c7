#pragma once

#include <vector>

#include "data/basis.hpp"
#include "inference/law.hpp"

namespace varsieve::selective {

/// What one term adds to the others of a model.
struct Contrast {
  /// The unit vector v, in the rows of a basis and padded like its columns.
  std::vector<double> direction = {};
  /// It has no degrees of freedom if the other terms determine this one.
  Statistic statistic = {0, 0};
  /// For a term of one unit column, its coefficient over the statistic.
  double unit = 0;
};

/// The QR factorization of a model's columns, grown a term at a time.
class ModelSpan {
 public:
  explicit ModelSpan(const Basis& basis, std::span<const int> terms = {});

  void add(int term);
  int rank() const { return q_.cols(); }
  double rss() const;
  /// For a term that has been added, given all the others so far.
  Contrast contrast(int term) const;

 private:
  const Basis& basis_;
  std::vector<int> terms_;
  /// The term of each column of Q.
  std::vector<int> owners_;
  bool has_dependent_ = false;
  Matrix q_;
  Matrix r_;
  std::vector<double> effects_;  // Q'y.
  std::vector<double> residual_;
};

/// The length of a centred, weighted column of a design, in the data's own units.
double own_length(const Design& design, int column, Job& job);

}  // namespace varsieve::selective
