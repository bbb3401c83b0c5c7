#include "predictors/working_set.hpp"

#include <algorithm>

#include "base/sequence.hpp"
#include "varsieve/limits.hpp"

namespace varsieve {

WorkingSet::WorkingSet(Predictors& predictors)
    : predictors_(predictors), positions_(blocks().columns(), -1) {
  if (predictors.is_small()) hold(sequence(blocks().count()));
}

bool WorkingSet::hold(std::span<const int> wanted) {
  const int old = size();
  std::size_t total = old;
  for (const int block : wanted)
    total += position(blocks().first(block)) < 0 ? blocks().width(block) : 0;
  if (total > limits::path_columns) return false;
  for (const int block : wanted) {
    if (position(blocks().first(block)) >= 0) continue;
    held_blocks_.push_back(block);
    for (int column = blocks().first(block); column < blocks().end(block); ++column) {
      positions_[column] = size();
      columns_.push_back(column);
      cross_.push_back(predictors_.cross()[column]);
    }
  }
  if (size() > old) take_products(old);
  return true;
}

void WorkingSet::renew_products() {
  take_products(0);
}

void WorkingSet::aim(std::span<const double> coefficients, std::span<const double> gradient) {
  cross_.assign(gradient.begin(), gradient.end());
  for (int j = 0; j < size(); ++j) {
    if (coefficients[j] != 0) add_scaled(cross_.data(), coefficients[j], products(j), size());
  }
}

void WorkingSet::take_products(int first_new) {
  gram_.grow_square(size());
  predictors_.hold(columns_, first_new, gram_.columns(first_new, size() - first_new));
  for (int i = 0; i < size(); ++i) {
    double* column = gram_.col(i);
    for (int j = std::max(first_new, i + 1); j < size(); ++j) column[j] = gram_(i, j);
  }
}

void WorkingSet::find_gradient(std::vector<double>& coefficients, std::vector<double>& gradient,
                               int first) const {
  coefficients.resize(size());
  gradient.resize(size());
  if (first > 0) {
    for (int j = first; j < size(); ++j)
      gradient[j] = cross_[j] - dot(products(j), coefficients.data(), first);
    return;
  }
  gradient = cross_;
  for (int j = 0; j < size(); ++j) {
    if (coefficients[j] != 0) add_scaled(gradient.data(), -coefficients[j], products(j), size());
  }
}

double WorkingSet::loss(std::span<const double> coefficients,
                        std::span<const double> gradient) const {
  const int count = static_cast<int>(coefficients.size());
  const double explained = dot(coefficients.data(), cross_.data(), count) +
                           dot(coefficients.data(), gradient.data(), count);
  return std::max(predictors_.null_loss() - explained, 0.0);
}

}  // namespace varsieve
