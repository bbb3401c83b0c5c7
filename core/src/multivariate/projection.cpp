#include "multivariate/projection.hpp"

#include <algorithm>

#include "numeric/householder.hpp"
#include "numeric/triangular.hpp"

namespace varsieve {
namespace {

/// Adds to the orthonormal `directions` what `terms` span beyond them. Returns the columns used.
std::vector<int> extend(Matrix& directions, const Basis& basis, std::span<const int> terms) {
  const int rows = directions.rows();
  std::vector<int> used;
  std::vector<double> coordinates;
  for (const int term : terms) {
    for (int column = basis.starts[term]; column < basis.starts[term + 1]; ++column) {
      const int rank = directions.cols();
      double* next = directions.append_column();
      std::copy_n(basis.matrix.col(column), rows, next);
      coordinates.resize(rank);
      const double length =
          project_out(next, directions.columns(0, rank), rows, coordinates.data());
      if (length > basis.tolerance) {
        scale(next, 1 / length, rows);
        used.push_back(column);
      } else {
        directions.shrink(rows, rank);
      }
    }
  }
  return used;
}

}  // namespace

void remove_span(Columns<double> columns, Columns<const double> basis, int rows) {
  if (basis.count == 0) return;
  Matrix coordinates(basis.count, columns.count);
  add_cross_products(coordinates.columns(), basis, columns, rows);
  for (int j = 0; j < columns.count; ++j) {
    scale(coordinates.col(j), -1, basis.count);
    add_combination(columns[j], basis, coordinates.col(j), rows);
  }
}

Projection::Projection(const JointData& data, const Subset& terms)
    : data_(&data),
      terms_(terms),
      directions_(data.responses.rows(), 0),
      residuals_(data.responses),
      shares_(data.responses.cols(), 1) {
  include(terms);
}

void Projection::add(int term) {
  terms_ = toggled(std::move(terms_), term);
  include({&term, 1});
}

void Projection::include(std::span<const int> terms) {
  const int before = rank();
  const std::vector<int> used = extend(directions_, data_->basis, terms);
  sources_.insert(sources_.end(), used.begin(), used.end());
  remove_span(residuals_.columns(), directions_.columns(before, rank() - before),
              residuals_.rows());
  const std::vector<double> lengths = normalize(residuals_.columns(), residuals_.rows());
  for (std::size_t j = 0; j < lengths.size(); ++j) shares_[j] *= lengths[j] * lengths[j];
}

double Projection::work() const {
  const double columns = rank() + residuals_.cols();
  return 1000 + columns * (100 + columns * (5 + residuals_.rows() / 20.0));
}

bool Projection::needs_each_term(const Subset& kept) const {
  int columns = 0;
  for (const int term : terms_) columns += data_->basis.width(term);
  return columns == rank() || std::all_of(terms_.begin(), terms_.end(), [&](int term) {
           Matrix others(directions_.rows(), 0);
           return holds(kept, term) ||
                  std::ssize(extend(others, data_->basis, toggled(terms_, term))) < rank();
         });
}

Projection::OwnParts Projection::own_parts() const {
  const Basis& basis = data_->basis;
  const int rows = directions_.rows();
  // With X = QT, the columns of Q times the transposed inverse of T are each at right angles to all
  // columns of X but one.
  Matrix triangle(rank(), rank());
  for (int j = 0; j < rank(); ++j) {
    add_cross_products(triangle.columns(j, 1), directions_.columns(0, j + 1),
                       basis.matrix.columns(sources_[j], 1), rows);
  }
  const Matrix inverse = inverse_transposed(triangle, rank());
  OwnParts parts{Matrix(rows, rank()), {}};
  for (int j = 0; j < rank(); ++j) {
    add_combination(parts.columns.col(j), directions_.columns(), inverse.col(j), rows);
    const auto after = std::upper_bound(basis.starts.begin(), basis.starts.end(), sources_[j]);
    parts.owners.push_back(static_cast<int>(after - basis.starts.begin()) - 1);
  }
  for (int first = 0, end = 0; first < rank(); first = end) {
    while (end < rank() && parts.owners[end] == parts.owners[first]) ++end;
    orthonormalize(parts.columns.columns(first, end - first), rows, 0);
  }
  return parts;
}

}  // namespace varsieve
