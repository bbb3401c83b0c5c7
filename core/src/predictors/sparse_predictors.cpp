#include "predictors/sparse_predictors.hpp"

#include <algorithm>
#include <cmath>

#include "varsieve/error.hpp"

namespace varsieve {

SparsePredictors::SparsePredictors(const Design& design, const Blocks& blocks)
    : RowPredictors(blocks, {design, blocks, means_of(design), design.total_weight()}),
      work_(design.rows()) {
  if (blocks.has_groups())
    throw InputError("A sparse table cannot also have a factor of more than two levels.");
  for (int i = 0; i < design.rows(); ++i)
    intercept_.push_back(design.root_weight(i) / std::sqrt(design.total_weight()));
  const int response = design.columns();
  design.fill({work_.data(), 0, 1}, {&response, 1}, 0, design.rows());
  scale(work_.data(), standardization_.response_scale(), design.rows());
  null_loss_ = dot(work_.data(), work_.data(), design.rows());
  for (int j = 0; j < response; ++j) {
    store(design, j);
    cross_[j] = stored_product(j, work_.data());
  }
}

void SparsePredictors::store(const Design& design, int column) {
  const std::size_t start = starts_.back();
  double centre = 0;
  const auto keep = [&](int place, double value) {
    rows_.push_back(place);
    values_.push_back(value * design.factor(column) * design.root_weight(place));
    centre += values_.back() * design.root_weight(place);
  };
  const Column* cells = design.sparse_source(column);
  // A column with few zeros may lie far from zero, and centring late would cost its digits.
  if (cells != nullptr && std::ssize(*cells->stored_rows) < design.rows() / 2) {
    design.frame().rows.for_each_stored(*cells, keep);
  } else {
    const std::vector<double> all = design.read(column);
    for (int place = 0; place < design.rows(); ++place)
      keep(place, all[place] - design.mean(column));
  }
  centre /= std::sqrt(design.total_weight());
  double* values = values_.data() + start;
  const int count = static_cast<int>(values_.size() - start);
  const double squares = dot(values, values, count);
  standardization_.set(column, squares - centre * centre, 1e-12 * squares);
  scale(values, standardization_.scale(column), count);
  centres_.push_back(centre * standardization_.scale(column));
  starts_.push_back(values_.size());
}

double SparsePredictors::stored_product(int column, const double* vector) const {
  double sum = 0;
  for (std::size_t i = starts_[column]; i < starts_[column + 1]; ++i)
    sum += values_[i] * vector[rows_[i]];
  return sum;
}

double SparsePredictors::combine(std::span<const int> columns, std::span<const double> values) {
  std::fill(work_.begin(), work_.end(), 0.0);
  return add_stored(work_.data(), columns, values);
}

double SparsePredictors::add_stored(double* out, std::span<const int> columns,
                                    std::span<const double> values) const {
  double centre = 0;
  for (std::size_t k = 0; k < values.size(); ++k) {
    if (values[k] == 0) continue;
    const int j = columns[k];
    for (std::size_t i = starts_[j]; i < starts_[j + 1]; ++i)
      out[rows_[i]] += values[k] * values_[i];
    centre += values[k] * centres_[j];
  }
  return centre;
}

void SparsePredictors::hold(std::span<const int> held, int first_new, Columns<double> out) {
  const double one = 1;
  for (int j = first_new; j < std::ssize(held); ++j) {
    const double centre = combine(held.subspan(j, 1), {&one, 1});
    for (int i = 0; i <= j; ++i) {
      out[j - first_new][i] = stored_product(held[i], work_.data()) - centres_[held[i]] * centre;
    }
  }
}

void SparsePredictors::multiply(std::span<const int> columns, std::span<const double> values,
                                std::span<double> out) {
  const double centre = combine(columns, values);
  for (int j = 0; j < std::ssize(out); ++j)
    out[j] = stored_product(j, work_.data()) - centres_[j] * centre;
}

void SparsePredictors::keep(std::span<const int> held) {
  kept_.assign(held.begin(), held.end());
}

void SparsePredictors::copy_kept(int place, double* out) const {
  const double one = 1;
  const int rows = static_cast<int>(intercept_.size());
  standardize(out, intercept_.data(), rows, 0, 0, -centres_[kept_[place]]);
  add_stored(out, {&kept_[place], 1}, {&one, 1});
}

void SparsePredictors::add_kept(double* out, std::span<const double> coefficients) const {
  add_scaled(out, -add_stored(out, kept_, coefficients), intercept_.data(),
             static_cast<int>(intercept_.size()));
}

void SparsePredictors::multiply_kept(Columns<double> out, int first, int end,
                                     Columns<const double> vectors) const {
  for (int j = 0; j < vectors.count; ++j) {
    for (int i = first; i < end; ++i) out[j][i - first] = stored_product(kept_[i], vectors[j]);
  }
}

void SparsePredictors::estimate_products(const double* residual, double /*slack*/,
                                         GradientEstimate& out) {
  for (int j = 0; j < std::ssize(out.values); ++j) out.values[j] = stored_product(j, residual);
}

}  // namespace varsieve
