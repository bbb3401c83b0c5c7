#include "data/basis.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/constants.hpp"
#include "base/sequence.hpp"
#include "base/text.hpp"
#include "data/compress.hpp"
#include "numeric/householder.hpp"
#include "varsieve/error.hpp"

namespace varsieve {
namespace {

bool worth_compressing(const Design& design, Coverage coverage) {
  const int columns = design.columns() + design.responses() - 1;
  if (!design.has_cells()) return true;
  if (columns >= design.rows() || coverage == Coverage::rows) return false;
  if (!design.is_sparse() && static_cast<double>(columns) * design.rows() > limits::working_cells)
    return true;
  return columns <= (coverage == Coverage::all_terms || design.is_sparse() ? 2048 : 400);
}

/// A sparse table may have far more zeros than memory could hold.
void refuse_to_densify(const Design& design, const Job& job) {
  constexpr double harmless_cells = 1 << 22;
  if (static_cast<double>(design.columns()) * design.rows() <= harmless_cells) return;
  throw InputError(concat("This method would have to make the sparse table dense. Use ",
                          job.option("method", "lasso"),
                          ", or another path method, which does not."));
}

/// The length of a centred response in its own units. `lengths`, in the design's, end with those
/// of the responses.
double response_length(const Design& design, std::span<const double> lengths, int j) {
  const double factor = design.factor(design.columns() + j);
  const double length = lengths.last(design.responses())[j];
  return factor == 0 ? 0 : length * std::sqrt(design.weight_unit()) / factor;
}

/// Of all the responses together. Some may be constant, but not all.
double total_squares(const Design& design, std::span<const double> lengths) {
  double total = 0;
  for (int j = design.responses() - 1; j >= 0; --j) {
    const double squares = std::pow(response_length(design, lengths, j), 2);
    total += squares;
    const bool is_spare = design.factor(design.columns() + j) == 0 && (j > 0 || total > 0);
    if (is_spare || (squares > 1e-200 && squares < 1e200)) continue;
    throw InputError(concat("The values of ", quote(design.response_at(j).column),
                            " are too large or too small to square. Change their units."));
  }
  return total;
}

}  // namespace

Precision precision_of(const Design& design, std::span<const int> columns,
                       std::span<const double> lengths) {
  // The rounding error of the stored values, relative to their spread, is epsilon for most columns,
  // and far more for a time stamp.
  double rounding = epsilon;
  for (std::size_t i = 0; i < columns.size(); ++i) {
    const int j = columns[i];
    const double offset =
        std::abs(design.mean(j)) * design.factor(j) * std::sqrt(design.total_weight());
    if (lengths[i] > 0) rounding = std::max(rounding, epsilon * offset / lengths[i]);
  }
  const double tss = total_squares(design, lengths);
  // QR leaves about 1e-14 of a dependent column. The caps keep one column with a huge offset from
  // making real differences between the others look like rounding.
  return {std::clamp(64 * rounding, 1e-10, 1e-6),
          tss * std::pow(std::clamp(8 * rounding, 1e-11, 1e-6), 2)};
}

void Basis::copy_to(Matrix& out, std::span<const int> terms) const {
  int count = 0;
  for (const int term : terms) count += width(term);
  out.reshape(matrix.rows(), count + 1);
  int next = 0;
  for (const int term : terms) {
    for (int j = 0; j < width(term); ++j) std::copy_n(of(term)[j], matrix.rows(), out.col(next++));
  }
  std::copy_n(response(), matrix.rows(), out.col(next));
}

void Basis::retain(std::span<const int> terms) {
  std::vector<int> new_starts;
  int next = 0;
  const auto move = [&](int first, int count) {
    new_starts.push_back(next);
    for (int j = first; j < first + count; ++j, ++next) {
      if (j != next) std::copy_n(matrix.col(j), matrix.rows(), matrix.col(next));
    }
  };
  for (const int term : terms) move(starts[term], width(term));
  move(columns(), matrix.cols() - columns());
  matrix.shrink(matrix.rows(), next);
  starts = std::move(new_starts);
}

Basis make_basis(const Design& design, Coverage coverage, Job& job) {
  const int response = design.columns();
  const std::vector<int> all = sequence(response + design.responses());
  Basis basis;
  basis.starts = {0};
  basis.observations = design.observations();
  Matrix& matrix = basis.matrix;
  if (!worth_compressing(design, coverage)) {
    if (design.is_sparse()) refuse_to_densify(design, job);
    matrix = gather(design, all, job);
  } else if (auto factor = compress_by_gram(design, all, job)) {
    matrix = std::move(*factor);
    basis.full_rank = true;
  } else {
    matrix = compress_orthogonally(design, all, job);
  }

  basis.compressed = matrix.rows() < design.rows();

  const std::vector<double> lengths = normalize(matrix.columns(), matrix.rows());
  static_cast<Precision&>(basis) = precision_of(design, all, lengths);

  int next = 0;
  for (int term = 0; term < design.response(); ++term) {
    const int first = design.first_column(term);
    const int rank = design.width(term) == 1
                         ? static_cast<int>(lengths[first] > 0)
                         : orthonormalize(matrix.columns(first, design.width(term)), matrix.rows(),
                                          basis.tolerance);
    for (int j = 0; j < rank && next != first; ++j) {
      std::copy_n(matrix.col(first + j), matrix.rows(), matrix.col(next + j));
    }
    basis.starts.push_back(next += rank);
  }
  for (int j = 0; j < design.responses(); ++j) {
    standardize(matrix.col(next + j), matrix.col(response + j), matrix.rows(), 0, 0,
                response_length(design, lengths, j));
  }
  matrix.shrink(matrix.rows(), next + design.responses());
  return basis;
}

}  // namespace varsieve
