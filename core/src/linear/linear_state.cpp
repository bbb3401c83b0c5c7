#include "linear/linear_state.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "linear/block_gain.hpp"
#include "linear/linear_problem.hpp"
#include "numeric/householder.hpp"

namespace varsieve {
namespace {

/// A running total that has fallen to this share of its start has lost four digits to
/// cancellation. Past that, residuals are formed afresh.
constexpr double trusted_share = 1e-4;

/// Products derived from a Gram column have its error times the length of a column of R's inverse.
constexpr double trusted_amplification = 30;

}  // namespace

LinearState::LinearState(const Basis& basis, GramCache& gram) : basis_(basis), gram_(gram) {
  clear();
}

void LinearState::clear() {
  const int rows = basis_.matrix.rows();
  terms_.clear();
  columns_.clear();
  effects_.clear();
  dependent_ = 0;
  q_ = Matrix(rows, 0);
  products_ = Matrix(basis_.columns(), 0);
  inverse_ = Matrix(0, 0);
  residual_.assign(basis_.response(), basis_.response() + simd::padded(rows));
  rss_ = dot(residual_.data(), residual_.data(), rows);
  squares_.assign(basis_.columns(), 1.0);
  for (int term = 0; term < basis_.terms(); ++term) {
    const int width = basis_.width(term);
    if (width == 1) continue;
    Matrix& block = blocks_[term] = Matrix(width, width);
    for (int j = 0; j < width; ++j) block(j, j) = 1;
  }
  const double* cross = gram_.column(basis_.columns(), {});
  cross_.assign(cross, cross + basis_.columns());
}

std::optional<double> LinearState::quick_gain(int term) {
  const int first = basis_.starts[term];
  const int width = basis_.width(term);
  if (width == 1) {
    if (squares_[first] <= trusted_share) return {};
    return cross_[first] * cross_[first] / squares_[first];
  }
  scratch_ = blocks_.at(term);
  coordinates_.assign(&cross_[first], &cross_[first] + width);
  return block_gain(scratch_, coordinates_, trusted_share);
}

Fit LinearState::with(int term) {
  const std::optional<double> gain = quick_gain(term);
  if (!gain || rss_ - *gain < trusted_share * rss_) return with_by_projection(term);
  return fit_of(rss_ - *gain, rank() + basis_.width(term));
}

Fit LinearState::with_by_projection(int term) {
  const int rows = q_.rows();
  const int width = basis_.width(term);
  basis_.copy_to(scratch_, {&term, 1});
  std::copy_n(residual_.data(), rows, scratch_.col(width));
  coordinates_.resize(rank());
  for (int j = 0; j < width; ++j)
    project_out(scratch_.col(j), q_.columns(), rows, coordinates_.data());
  Triangulation qr(scratch_, basis_.tolerance);
  qr.take(0, width);
  return fit_of(qr.residual(width), rank() + qr.rank());
}

Fit LinearState::without(int term) {
  if (dependent_ > 0) {  // A column that was left out may take the place of one that goes.
    std::vector<int> rest = terms_;
    std::erase(rest, term);
    return LinearProblem(basis_).fit(rest);
  }
  // The term's rows of R's inverse span the directions of Q that only it explains.
  const int width = basis_.width(term);
  const auto first =
      std::find(columns_.begin(), columns_.end(), basis_.starts[term]) - columns_.begin();
  scratch_.reshape(rank(), width);
  for (int j = 0; j < width; ++j) {
    for (int k = 0; k < rank(); ++k) scratch_(k, j) = inverse_(static_cast<int>(first) + j, k);
  }
  orthonormalize(scratch_.columns(), rank(), 0);
  double rise = 0;
  for (int j = 0; j < width; ++j)
    rise += std::pow(dot(scratch_.col(j), effects_.data(), rank()), 2);
  return fit_of(rss_ + rise, rank() - width);
}

void LinearState::add(int term) {
  terms_.push_back(term);
  for (int column = basis_.starts[term]; column < basis_.starts[term + 1]; ++column) {
    add_column(column);
  }
}

void LinearState::add_column(int column) {
  const int rows = q_.rows();
  const int position = rank();
  double* direction = q_.append_column();
  std::copy_n(basis_.matrix.col(column), rows, direction);
  std::vector<double> coordinates(position);
  const double length = project_out(direction, q_.columns(0, position), rows, coordinates.data());
  if (length <= basis_.tolerance) {
    q_.shrink(rows, position);
    ++dependent_;
    return;
  }
  scale(direction, 1 / length, rows);
  columns_.push_back(column);

  const bool stable = extend_inverse(position, coordinates.data(), length) <= trusted_amplification;
  double* products = products_.append_column();
  if (stable) {
    standardize(products, gram_.column(column, {cross_, squares_}), basis_.columns(), 0, 0,
                1 / length);
    scale(coordinates.data(), -1 / length, position);
    add_combination(products, products_.columns(0, position), coordinates.data(), basis_.columns());
  } else {
    gram_.multiply(products_.columns(position, 1), q_.columns(position, 1));
  }
  effects_.push_back(dot(direction, residual_.data(), rows));
  account_for(position, 1);
}

/// Sets one column of R's inverse from that column of R, and returns its length.
double LinearState::extend_inverse(int position, const double* coordinates, double length) {
  inverse_.grow_square(position + 1);
  double* column = inverse_.col(position);
  std::fill_n(column, inverse_.rows(), 0.0);
  add_combination(column, inverse_.columns(0, position), coordinates, position);
  column[position] = -1;
  scale(column, -1 / length, position + 1);
  return std::sqrt(dot(column, column, position + 1));
}

void LinearState::account_for(int position, double sign) {
  const double* products = products_.col(position);
  add_scaled(residual_.data(), -sign * effects_[position], q_.col(position), q_.rows());
  rss_ = dot(residual_.data(), residual_.data(), q_.rows());
  add_scaled(cross_.data(), -sign * effects_[position], products, basis_.columns());
  add_squares(squares_.data(), -sign, products, basis_.columns());
  for (auto& [term, block] : blocks_) {
    const double* own = products + basis_.starts[term];
    for (int j = 0; j < block.cols(); ++j) {
      for (int i = 0; i <= j; ++i) block(i, j) -= sign * own[j] * own[i];
    }
  }
}

void LinearState::drop(int term) {
  std::erase(terms_, term);
  if (dependent_ > 0) {
    const std::vector<int> rest = terms_;
    clear();
    for (const int other : rest) add(other);
    return;
  }
  for (int position = rank() - 1; position >= 0; --position) {
    const int part = columns_[position] - basis_.starts[term];
    if (part >= 0 && part < basis_.width(term)) drop_position(position);
  }
}

void LinearState::drop_position(int position) {
  const int last = rank() - 1;
  columns_.erase(columns_.begin() + position);
  for (int k = position; k < last; ++k) {  // Givens rotations make R triangular again.
    const double length = std::hypot(r(k, k), r(k + 1, k));
    const double cosine = r(k, k) / length;
    const double sine = r(k + 1, k) / length;
    rotate(q_.col(k), q_.col(k + 1), q_.rows(), cosine, sine);
    rotate(products_.col(k), products_.col(k + 1), products_.rows(), cosine, sine);
    rotate(inverse_.col(k), inverse_.col(k + 1), k + 2, cosine, sine);
    rotate(&effects_[k], &effects_[k + 1], 1, cosine, sine);
  }
  account_for(last, -1);
  q_.shrink(q_.rows(), last);
  products_.shrink(products_.rows(), last);
  effects_.pop_back();

  // Large entries that have just cancelled out of the inverse leave their error behind.
  const bool spoilt = std::abs(inverse_(position, last)) * trusted_share > 1;
  for (int k = position; k < last; ++k) {
    double* column = inverse_.col(k);
    std::copy(column + position + 1, column + k + 2, column + position);
    column[k + 1] = 0;
    if (!spoilt) continue;
    coordinates_.resize(k);
    for (int row = 0; row < k; ++row) coordinates_[row] = r(row, k);
    extend_inverse(k, coordinates_.data(), r(k, k));
  }
}

}  // namespace varsieve
