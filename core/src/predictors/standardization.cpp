#include "predictors/standardization.hpp"

#include <algorithm>
#include <cmath>

namespace varsieve {

std::vector<double> linear_predictor(const Design& design, const LinearFit& fit) {
  std::vector<double> fitted(design.rows(), fit.intercept);
  for (std::size_t j = 0; j < fit.columns.size(); ++j) {
    if (!std::isnan(fit.values[j]))
      add_scaled(fitted.data(), fit.values[j], design.read(fit.columns[j]).data(), design.rows());
  }
  return fitted;
}

Blocks::Blocks(const Design& design, bool whole_terms) {
  const int count = whole_terms ? design.response() : design.columns();
  for (int block = 0; block <= count; ++block) {
    starts_.push_back(whole_terms ? design.first_column(block) : block);
  }
}

int Blocks::of(int column) const {
  if (!has_groups()) return column;
  return static_cast<int>(std::upper_bound(starts_.begin(), starts_.end(), column) -
                          starts_.begin()) -
         1;
}

std::vector<double> means_of(const Design& design) {
  std::vector<double> means(design.columns() + 1);
  for (int j = 0; j <= design.columns(); ++j) means[j] = design.mean(j);
  return means;
}

Standardization::Standardization(const Design& design, const Blocks& blocks,
                                 std::vector<double> means, double total_weight)
    : design_(design),
      blocks_(blocks),
      means_(std::move(means)),
      total_weight_(total_weight),
      scales_(blocks.columns()) {
  const double factor = design.factor(design.columns());  // Zero if a fold's response is constant.
  response_scale_ = factor > 0 ? 1 / (factor * std::sqrt(total_weight)) : 0;
}

void Standardization::set(int column, double squares, double noise) {
  scales_[column] = squares > noise ? 1 / std::sqrt(squares) : 0;
}

void Standardization::set(int block, const Matrix& gram, double noise) {
  // Gram-Schmidt, in the inner product that `gram` defines.
  constexpr double dependent_share = 1e-11;
  const int width = blocks_.width(block);
  Matrix& whitener = whiteners_[block] = Matrix(width, width);
  for (int j = 0; j < width; ++j) {
    double* column = whitener.col(j);
    double squares = gram(j, j);
    for (int i = 0; i < j; ++i) {
      const double part = dot(whitener.col(i), gram.col(j), i + 1);
      add_scaled(column, -part, whitener.col(i), i + 1);
      squares -= part * part;
    }
    column[j] = 1;
    set(blocks_.first(block) + j, squares, std::max(noise, dependent_share * gram(j, j)));
    varsieve::scale(column, scales_[blocks_.first(block) + j], j + 1);
  }
}

void Standardization::apply(int block, Columns<double> columns, int rows) const {
  const int first = blocks_.first(block);
  for (int j = blocks_.width(block) - 1; j >= 0; --j) {
    varsieve::scale(columns[j], scales_[first + j], rows);
    for (int i = 0; i < j; ++i)
      add_scaled(columns[j], whiteners_.at(block)(i, j), columns[i], rows);
  }
}

int Standardization::rank(int block) const {
  return static_cast<int>(std::count_if(&scales_[blocks_.first(block)],
                                        scales_.data() + blocks_.end(block),
                                        [](double scale) { return scale > 0; }));
}

double Standardization::deviation(int column) const {
  return 1 / (scales_[column] * design_.factor(column) * std::sqrt(total_weight_));
}

LinearFit Standardization::restore(std::span<const int> columns, std::span<const double> values,
                                   std::optional<double> centre) const {
  LinearFit fit{{columns.begin(), columns.end()},
                std::vector<double>(columns.size()),
                centre.value_or(means_.back())};
  for (std::size_t i = 0; i < columns.size(); ++i) {
    const int block = blocks_.of(columns[i]);
    const int part = columns[i] - blocks_.first(block);
    fit.values[i] = values[i] * scales_[columns[i]];
    if (part > 0)
      add_scaled(&fit.values[i - part], values[i], whiteners_.at(block).col(part), part);
  }
  for (std::size_t i = 0; i < columns.size(); ++i) {
    fit.values[i] *= design_.factor(columns[i]) * std::sqrt(total_weight_);
    fit.intercept -= fit.values[i] * means_[columns[i]];
  }
  return fit;
}

}  // namespace varsieve
