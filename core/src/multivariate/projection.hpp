#pragma once

#include <span>
#include <vector>

#include "model/subset.hpp"
#include "multivariate/joint_data.hpp"

namespace varsieve {

/// Least squares of every response on the same terms.
class Projection {
 public:
  Projection(const JointData& data, const Subset& terms);

  void add(int term);

  const Subset& terms() const { return terms_; }
  /// Without the intercept.
  int rank() const { return directions_.cols(); }
  /// An orthonormal basis of the model, in the order in which terms came.
  const Matrix& directions() const { return directions_; }
  /// Scaled to unit length.
  const Matrix& residuals() const { return residuals_; }
  /// The share of each response's sum of squares that is left.
  const std::vector<double>& shares() const { return shares_; }
  /// Of fitting it and correlating its residuals, in units of about a nanosecond.
  double work() const;
  /// Whether every term outside `kept` adds to what the others span.
  bool needs_each_term(const Subset& kept) const;

  /// Orthonormal columns for what each term spans beyond all the others, and the term of each.
  struct OwnParts {
    Matrix columns;
    std::vector<int> owners;
  };
  OwnParts own_parts() const;

 private:
  void include(std::span<const int> terms);

  const JointData* data_;
  Subset terms_;
  Matrix directions_;
  /// The column of the basis that gave each direction.
  std::vector<int> sources_;
  Matrix residuals_;
  std::vector<double> shares_;
};

/// Takes out of each of `columns` its part in the span of the orthonormal `basis`.
void remove_span(Columns<double> columns, Columns<const double> basis, int rows);

}  // namespace varsieve
