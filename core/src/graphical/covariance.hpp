#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/job.hpp"
#include "numeric/matrix.hpp"
#include "varsieve/dataset.hpp"

namespace varsieve {

/// A symmetric matrix with a positive diagonal, split into its scales and the rest.
struct Covariance {
  std::vector<std::string> names;
  /// The square roots of the diagonal.
  std::vector<double> deviations;
  Matrix correlation;
};

/// Reads a table that is such a matrix, which messages call `what`. A first column that labels the
/// rows is passed over. Throws `InputError` unless it is positive semidefinite, but for rounding.
Covariance read_covariance(const Dataset& table, std::string_view what, Job& job);

/// Of the columns of a table of observations, with divisor n.
Covariance covariance_of_rows(const Dataset& table, Job& job);

/// The products of columns that each have unit length.
Matrix correlation_of(const Matrix& unit_columns, int threads = 1);

}  // namespace varsieve
