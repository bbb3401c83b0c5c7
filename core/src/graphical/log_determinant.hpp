#pragma once

#include <optional>
#include <vector>

#include "base/job.hpp"
#include "graphical/sparse_column.hpp"
#include "numeric/matrix.hpp"

namespace varsieve {

/// The log determinant of a symmetric matrix, given by its upper triangle, with `shift` added to
/// its diagonal. Nothing if that is not positive definite, or if the caller interrupts.
std::optional<double> log_determinant(const Matrix& matrix, int threads, Job& job,
                                      double shift = 0);
/// The same from both triangles of a sparse matrix, which lists its whole diagonal.
std::optional<double> log_determinant(std::vector<SparseColumn> columns, int threads, Job& job);

/// The inverse of a symmetric matrix. Nothing at a squared pivot that is not above `least_pivot`.
std::optional<Matrix> symmetric_inverse(Matrix matrix, double least_pivot);

}  // namespace varsieve
