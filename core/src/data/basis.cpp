#include "data/basis.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/constants.hpp"
#include "base/text.hpp"
#include "data/compress.hpp"
#include "numeric/householder.hpp"
#include "varsieve/error.hpp"

namespace varsieve {
namespace {

bool worth_compressing(const Design& design, Coverage coverage) {
  const int columns = design.first_column(design.response());
  if (static_cast<double>(columns) * design.rows() > limits::working_cells) return true;
  return columns <= (coverage == Coverage::all_terms ? 2048 : 400);
}

/// The rounding error of the stored values, relative to their spread. It is epsilon for most
/// columns, and far more for a time stamp.
double relative_rounding(const Design& design, std::span<const double> lengths) {
  double worst = 1;
  for (int j = 0; j < std::ssize(lengths); ++j) {
    const double offset =
        std::abs(design.mean(j)) * design.factor(j) * std::sqrt(design.total_weight());
    if (lengths[j] > 0) worst = std::max(worst, offset / lengths[j]);
  }
  return epsilon * worst;
}

}  // namespace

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
  move(columns(), 1);
  matrix.shrink(matrix.rows(), next);
  starts = std::move(new_starts);
}

Basis make_basis(const Design& design, Coverage coverage, Job& job) {
  const int response = design.first_column(design.response());
  std::vector<int> all(response + 1);
  std::iota(all.begin(), all.end(), 0);
  Basis basis{.matrix = {}, .starts = {0}, .observations = design.observations()};
  Matrix& matrix = basis.matrix;
  if (!worth_compressing(design, coverage)) {
    matrix = gather(design, all, job);
  } else if (auto factor = compress_by_gram(design, all, job)) {
    matrix = std::move(*factor);
    basis.full_rank = true;
  } else {
    matrix = compress_orthogonally(design, all, job);
  }

  basis.compressed = matrix.rows() < design.rows();

  const std::vector<double> lengths = normalize(matrix.columns(), matrix.rows());
  // QR leaves about 1e-14 of a dependent column. The caps keep one column with a huge offset from
  // making real differences between the others look like rounding.
  const double rounding = relative_rounding(design, lengths);
  basis.tolerance = std::clamp(64 * rounding, 1e-10, 1e-6);
  const double unit = lengths[response] * std::sqrt(design.weight_unit()) / design.factor(response);
  const double tss = unit * unit;
  basis.exact_rss = tss * std::pow(std::clamp(8 * rounding, 1e-11, 1e-6), 2);
  if (!(tss > 1e-200 && tss < 1e200)) {
    throw InputError(concat("The values of ", quote(design.frame().variables[0].column),
                            " are too large or too small to square. Change their units."));
  }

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
  standardize(matrix.col(next), matrix.col(response), matrix.rows(), 0, 0, unit);
  matrix.shrink(matrix.rows(), next + 1);
  return basis;
}

}  // namespace varsieve
