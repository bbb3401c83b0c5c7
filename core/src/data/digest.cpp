// The part of `Design` that works from digests in place of rows.
#include "data/digest.hpp"

#include <algorithm>
#include <cmath>

#include "data/design.hpp"
#include "numeric/householder.hpp"

namespace varsieve {

void Digest::absorb(Digest other) {
  absorb_rows(factor, other.factor);
  rows += other.rows;
  observations += other.observations;
}

Design Design::digested(std::vector<Variable> variables, DigestedRows rows) const {
  Design design = *this;
  design.frame_.variables = std::move(variables);
  design.frame_.cells.clear();
  design.weights_ = design.root_weights_ = {};
  design.counts_ = {};
  design.weight_unit_ = rows.weight_unit;
  design.digests_ = std::make_shared<DigestedRows>(std::move(rows));
  for (int j = 0; j < std::ssize(columns_); ++j) design.columns_[j].source = j + 1;
  design.pool_digests(0, -1);
  return design;
}

Design Design::without_digest(int part) const {
  Design design = *this;
  design.pool_digests(part / digests_->folds, part);
  return design;
}

void Design::pool_digests(int repeat, int left_out) {
  const int size = digests_->parts[0].factor.cols();
  Digest pool{Matrix(size, size)};
  for (int part = repeat * digests_->folds; part < (repeat + 1) * digests_->folds; ++part) {
    if (part != left_out) pool.absorb(digests_->parts[part]);
  }
  frame_.rows = RowSet(pool.rows);
  observations_ = pool.observations;
  Matrix& factor = pool.factor;
  total_weight_ = factor(0, 0) * factor(0, 0);
  for (ColumnScaling& scaling : columns_) {
    const DigestedRows::Unit& unit = digests_->units[scaling.source - 1];
    double* column = factor.col(scaling.source);
    scaling.shift = unit.shift;
    scaling.offset = std::exchange(column[0], 0) / factor(0, 0) / unit.scale;
    scaling.factor = std::sqrt(dot(column, column, size)) > unit.noise ? unit.scale : 0;
    if (scaling.factor == 0) std::fill_n(column, size, 0.0);
  }
  stand_in_ = std::make_shared<Matrix>(std::move(factor));
}

double Design::squared_error(int part, std::span<const int> columns,
                             std::span<const double> coefficients, double intercept) const {
  const Matrix& factor = digests_->parts[part].factor;
  std::vector<double> residual(factor.rows());
  double constant = -intercept;
  const auto add = [&](int column, double times) {
    const int source = columns_[column].source;
    const DigestedRows::Unit& unit = digests_->units[source - 1];
    add_scaled(residual.data(), times / unit.scale, factor.col(source), source + 1);
    constant += times * unit.shift;
  };
  add(this->columns(), 1);
  for (std::size_t i = 0; i < columns.size(); ++i) {
    if (!std::isnan(coefficients[i])) add(columns[i], -coefficients[i]);
  }
  residual[0] += constant * factor(0, 0);
  return dot(residual.data(), residual.data(), factor.rows());
}

}  // namespace varsieve
