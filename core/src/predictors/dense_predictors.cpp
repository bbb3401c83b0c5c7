#include "predictors/dense_predictors.hpp"

#include <algorithm>
#include <cmath>

#include "base/sequence.hpp"

namespace varsieve {

DensePredictors::DensePredictors(const Design& design, const Blocks& blocks, Job& job)
    : RowPredictors(blocks, {design, blocks, means_of(design), design.total_weight()}),
      design_(design),
      rows_(design.rows()),
      threads_(static_cast<double>(rows_) * blocks.columns() > (1 << 21) ? job.threads() : 1),
      indices_(sequence(blocks.columns() + 1)),
      response_(rows_, 1),
      coarse_(rows_, blocks.columns()),
      held_(rows_, 0) {
  design.fill(response_.columns(), std::span(indices_).last(1), 0, rows_);
  scale(response_.col(0), standardization_.response_scale(), rows_);
  null_loss_ = dot(response_.col(0), response_.col(0), rows_);
  const int panel =
      blocks.has_groups() ? 1 : 16;  // Neighbours share cache lines in a row-major table.
  constexpr int panels_per_task = 16;
  const int per_task = panel * panels_per_task;
  // The blocks of factors share one map, so only single columns are prepared in parallel.
  parallel_for((blocks.count() + per_task - 1) / per_task, blocks.has_groups() ? 1 : threads_,
               [&](std::size_t task) {
                 job.check_interrupt();
                 Matrix columns;
                 const int end = std::min(blocks.count(), static_cast<int>(task + 1) * per_task);
                 for (int block = static_cast<int>(task) * per_task; block < end; block += panel) {
                   prepare(block, std::min(end, block + panel), columns);
                 }
               });
  residual_ = passed_residual_ = response_;
  passed_ = {cross_, std::vector<double>(cross_.size())};
}

void DensePredictors::prepare(int first_block, int end_block, Matrix& columns) {
  const int first = blocks_.first(first_block);
  columns.reshape(rows_, blocks_.first(end_block) - first);
  design_.fill(columns.columns(), std::span(indices_).subspan(first, columns.cols()), 0, rows_);
  for (int block = first_block; block < end_block; ++block) {
    const Columns<double> own = columns.columns(blocks_.first(block) - first, blocks_.width(block));
    if (own.count == 1) {
      standardization_.set(blocks_.first(block), dot(own[0], own[0], rows_), 0);
    } else {
      Matrix gram(own.count, own.count);
      add_gram(gram.columns(), own, rows_);
      standardization_.set(block, gram, 0);
    }
    standardization_.apply(block, own, rows_);
  }
  for (int j = 0; j < columns.cols(); ++j) {
    cross_[first + j] = dot(columns.col(j), response_.col(0), rows_);
    coarse_.set(first + j, columns.col(j));
  }
}

void DensePredictors::load(std::span<const int> columns, Columns<double> out) const {
  design_.fill(out, columns, 0, rows_);
  for (int j = 0; j < std::ssize(columns);) {
    const int block = blocks_.of(columns[j]);
    standardization_.apply(block, {out[j], out.stride, blocks_.width(block)}, rows_);
    j += blocks_.width(block);
  }
}

void DensePredictors::keep(std::span<const int> held) {
  const int known = held_.cols();
  if (known == 0) held_.reshape(rows_, static_cast<int>(held.size()));
  while (held_.cols() < std::ssize(held)) held_.append_column();
  load(held.subspan(known), held_.columns(known, held_.cols() - known));
}

void DensePredictors::hold(std::span<const int> held, int first_new, Columns<double> out) {
  keep(held);
  add_cross_products(out, held_.columns(), held_.columns(first_new, out.count), rows_, threads_);
}

void DensePredictors::copy_kept(int place, double* out) const {
  std::copy_n(held_.col(place), rows_, out);
}

void DensePredictors::add_kept(double* out, std::span<const double> coefficients) const {
  add_combination(out, held_.columns(0, static_cast<int>(coefficients.size())), coefficients.data(),
                  rows_);
}

void DensePredictors::multiply_kept(Columns<double> out, int first, int end,
                                    Columns<const double> vectors) const {
  for (int j = 0; j < vectors.count; ++j) std::fill_n(out[j], end - first, 0.0);
  add_cross_products(out, held_.columns(first, end - first), vectors, rows_, threads_);
}

void DensePredictors::estimate(std::span<const int> /*held*/, std::span<const double> coefficients,
                               double slack, GradientEstimate& out) {
  residual_ = response_;
  std::vector<double> negated(coefficients.size());
  std::transform(coefficients.begin(), coefficients.end(), negated.begin(), std::negate());
  add_kept(residual_.col(0), negated);
  estimate_products(residual_.col(0), slack, out);
}

void DensePredictors::estimate_products(const double* residual, double slack,
                                        GradientEstimate& out) {
  if (residual != residual_.col(0)) std::copy_n(residual, rows_, residual_.col(0));
  // A residual that is nearly a multiple of the last one has nearly that multiple of its products.
  const double* old = passed_residual_.col(0);
  const double old_squares = dot(old, old, rows_);
  double ratio = old_squares > 0 ? dot(residual, old, rows_) / old_squares : 0;
  scratch_ = residual_;
  add_scaled(scratch_.col(0), -ratio, old, rows_);
  double drift = std::sqrt(dot(scratch_.col(0), scratch_.col(0), rows_));
  if (drift > slack) {
    passed_residual_ = residual_;
    coarse_.multiply(residual, passed_.values, passed_.errors, threads_);
    ratio = 1;
    drift = 0;
  }
  standardize(out.values.data(), passed_.values.data(), blocks_.columns(), 0, 0, ratio);
  std::fill(out.errors.begin(), out.errors.end(), drift);
  add_scaled(out.errors.data(), std::abs(ratio), passed_.errors.data(), blocks_.columns());
}

void DensePredictors::confirm(int block, GradientEstimate& estimate) {
  const int first = blocks_.first(block);
  scratch_.reshape(rows_, blocks_.width(block));
  load(std::span(indices_).subspan(first, scratch_.cols()), scratch_.columns());
  for (int j = 0; j < scratch_.cols(); ++j) {
    estimate.values[first + j] = dot(scratch_.col(j), residual_.col(0), rows_);
    estimate.errors[first + j] = 0;
  }
}

void DensePredictors::multiply(std::span<const int> columns, std::span<const double> values,
                               std::span<double> out) {
  if (all_.cols() == 0) {
    all_.reshape(rows_, blocks_.columns());
    load(std::span(indices_).first(blocks_.columns()), all_.columns());
  }
  constexpr int most_columns_for_gram = 2048;  // 32 MiB at most.
  if (blocks_.columns() <= most_columns_for_gram) return multiply_by_gram(columns, values, out);
  scratch_.reshape(rows_, 1);
  scratch_.fill_zero();
  for (std::size_t i = 0; i < columns.size(); ++i)
    add_scaled(scratch_.col(0), values[i], all_.col(columns[i]), rows_);
  std::fill(out.begin(), out.end(), 0.0);
  add_cross_products({out.data(), 0, 1}, all_.columns(), scratch_.columns(), rows_, threads_);
}

void DensePredictors::multiply_by_gram(std::span<const int> columns, std::span<const double> values,
                                       std::span<double> out) {
  const int size = blocks_.columns();
  if (gram_places_.empty()) {
    gram_places_.assign(size, -1);
    gram_ = Matrix(size, 0);
  }
  gram_weights_.assign(gram_.cols() + columns.size(), 0.0);
  for (std::size_t i = 0; i < columns.size(); ++i) {
    int& place = gram_places_[columns[i]];
    if (place < 0) {
      place = gram_.cols();
      add_cross_products({gram_.append_column(), 0, 1}, all_.columns(), all_.columns(columns[i], 1),
                         rows_, threads_);
    }
    gram_weights_[place] = values[i];
  }
  scratch_.reshape(size, 1);
  scratch_.fill_zero();
  add_combination(scratch_.col(0), gram_.columns(), gram_weights_.data(), size);
  std::copy_n(scratch_.col(0), size, out.begin());
}

}  // namespace varsieve
