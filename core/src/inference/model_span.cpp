#include "inference/model_span.hpp"

#include <cmath>

#include "data/compress.hpp"
#include "numeric/householder.hpp"
#include "numeric/triangular.hpp"

namespace varsieve::selective {

ModelSpan::ModelSpan(const Basis& basis, std::span<const int> terms)
    : basis_(basis),
      q_(basis.matrix.rows(), 0),
      residual_(basis.response(), basis.response() + basis.matrix.rows()) {
  for (const int term : terms) add(term);
}

void ModelSpan::add(int term) {
  const int rows = q_.rows();
  terms_.push_back(term);
  for (int j = 0; j < basis_.width(term); ++j) {
    const int position = rank();
    double* direction = q_.append_column();
    std::copy_n(basis_.of(term)[j], rows, direction);
    std::vector<double> coordinates(position);
    const double length = project_out(direction, q_.columns(0, position), rows, coordinates.data());
    if (length <= basis_.tolerance) {
      q_.shrink(rows, position);
      has_dependent_ = true;
      continue;
    }
    scale(direction, 1 / length, rows);
    coordinates.push_back(length);
    r_.grow_square(rank());
    std::copy(coordinates.begin(), coordinates.end(), r_.col(position));
    owners_.push_back(term);
    effects_.push_back(dot(direction, residual_.data(), rows));
    add_scaled(residual_.data(), -effects_.back(), direction, rows);
  }
}

double ModelSpan::rss() const {
  return dot(residual_.data(), residual_.data(), q_.rows());
}

Contrast ModelSpan::contrast(int term) const {
  if (has_dependent_ && term != terms_.back()) {  // A column that was left out may replace it.
    std::vector<int> order = terms_;
    std::erase(order, term);
    order.push_back(term);
    return ModelSpan(basis_, order).contrast(term);
  }
  // The term's rows of R's inverse span the directions of Q that only it explains.
  Matrix own(rank(), 0);
  for (int position = 0; position < rank(); ++position) {
    if (owners_[position] != term) continue;
    double* row = own.append_column();
    row[position] = 1;
    solve_upper_transposed(r_, {row, row + rank()});
  }
  if (own.cols() == 0) return {};
  Contrast contrast{std::vector<double>(simd::padded(q_.rows())),
                    {0, own.cols()},
                    std::sqrt(dot(own.col(0), own.col(0), rank()))};
  orthonormalize(own.columns(), rank(), 0);
  std::vector<double> parts(own.cols());
  for (int j = 0; j < own.cols(); ++j) parts[j] = dot(own.col(j), effects_.data(), rank());
  contrast.statistic.value =
      own.cols() == 1 ? parts[0] : std::sqrt(dot(parts.data(), parts.data(), own.cols()));
  // Several coefficients are tested along their own fit.
  for (double& part : parts)
    part = contrast.statistic.value == 0 ? 1 : part / contrast.statistic.value;
  std::vector<double> weights(simd::padded(rank()));
  add_combination(weights.data(), own.columns(), parts.data(), rank());
  add_combination(contrast.direction.data(), q_.columns(), weights.data(), q_.rows());
  return contrast;
}

double own_length(const Design& design, int column, Job& job) {
  const Matrix cells = gather(design, {&column, 1}, job);
  return std::sqrt(dot(cells.col(0), cells.col(0), cells.rows()) * design.weight_unit()) /
         design.factor(column);
}

}  // namespace varsieve::selective
