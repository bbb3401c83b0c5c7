#include "linear/forward_view.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "base/constants.hpp"
#include "linear/block_gain.hpp"

namespace varsieve {
namespace {

using simd::at;
using simd::Lanes;

/// Six digits may be lost before a view is rebuilt. Rebuilding is as accurate as QR, but slow.
constexpr double largest_growth = 1e6;

/// One column of the Gram matrix, with what a second column must gain beside it.
struct FirstOfPair {
  const double* products;
  double reciprocal;
  double coefficient;
  double needed;
};

/// Whether the numerator of the second column's gain is at least `needed` times its denominator,
/// for any of `count` columns. The denominator may round to zero or less, which passes.
VARSIEVE_KERNEL bool any_partner(const FirstOfPair& first, const double* cross,
                                 const double* squares, int count) {
  Lanes best = Lanes{} - 1;
  for (int j = 0; j < count; j += simd::width) {
    const Lanes products = *at(first.products + j);
    const Lanes numerator = *at(cross + j) - first.coefficient * products;
    const Lanes denominator = *at(squares + j) - first.reciprocal * products * products;
    const Lanes excess = numerator * numerator - first.needed * denominator;
    best = excess > best ? excess : best;
  }
  return std::max(std::max(best[0], best[1]), std::max(best[2], best[3])) >= 0;
}

}  // namespace

double ForwardView::allowance() const {
  return 32 * epsilon * growth_;
}

void ForwardView::build(const Matrix& residuals, bool with_gram) {
  const int size = residuals.cols() - 1;
  vectors_.reshape(size, column_count);
  vectors_.fill_zero();
  add_cross_products(vectors_.columns(cross_column, 1), residuals.columns(0, size),
                     residuals.columns(size, 1), residuals.rows());
  std::fill_n(vectors_.col(squares_column), size, 1.0);
  std::fill_n(vectors_.col(error_column), size, 1.0);
  rss_ = dot(residuals.col(size), residuals.col(size), residuals.rows());
  response_error_ = std::sqrt(rss_);
  growth_ = 1;
  has_gram_ = with_gram;
  if (!with_gram) return;
  gram_.reshape(size, size);
  gram_.fill_zero();
  add_gram(gram_.columns(), residuals.columns(0, size), residuals.rows());
  mirror(gram_);
}

void ForwardView::eliminate(const Matrix& gram, int column) {
  const int size = gram.cols();
  double* pivots = vectors_.col(pivot_column);
  double* cross = vectors_.col(cross_column);
  double* squares = vectors_.col(squares_column);
  double* errors = vectors_.col(error_column);
  std::copy_n(gram.col(column), size, pivots);
  const double reciprocal = 1 / squares[column];
  const double coefficient = cross[column] * reciprocal;
  const double error = errors[column];
  rss_ -= coefficient * cross[column];
  response_error_ += std::abs(coefficient) * error;
  for (int j = 0; j < size; ++j) {
    cross[j] -= coefficient * pivots[j];
    squares[j] -= reciprocal * pivots[j] * pivots[j];
    errors[j] += std::abs(reciprocal * pivots[j]) * error;
  }
  add_outer(gram_.columns(), gram.columns(), -reciprocal, pivots);
}

bool ForwardView::fix(const ForwardView& parent, Gap gap) {
  if (!parent.has_gram_) return false;
  if (this != &parent) {
    vectors_ = parent.vectors_;
    gram_.reshape(vectors_.rows(), vectors_.rows());
    has_gram_ = true;
    rss_ = parent.rss_;
    response_error_ = parent.response_error_;
  }
  growth_ = 1;
  const auto is_accurate = [&](double error, double squares) {
    if (error * error <= growth_ * squares) return true;
    growth_ = error * error / squares;
    return squares > 0 && growth_ <= largest_growth;
  };
  const double* errors = vectors_.col(error_column);
  for (int column = gap.first; column < gap.first + gap.width; ++column) {
    if (!is_accurate(errors[column], squares()[column])) return false;
    eliminate(column == gap.first ? parent.gram_ : gram_, column);
  }
  drop(gap);
  for (int j = 0; j < vectors_.rows(); ++j) {
    if (!is_accurate(errors[j], squares()[j])) return false;
  }
  return is_accurate(response_error_, rss_);
}

void ForwardView::drop(Gap gap) {
  gap.close_rows(vectors_);
  if (has_gram_) gap.close(gram_);
}

void ForwardView::scan_self(int df, ScanSink& sink) const {
  if (least_rss() <= sink.limit(0, df)) sink.consider({}, {least_rss(), df});
}

Fit ForwardView::least_fit_with(Gap group, int df) const {
  const Fit unknown{0, df + 1};
  if (!has_gram_) {  // Just built, so the group's columns are orthonormal.
    const double* products = cross() + group.first;
    return {least_rss() - dot(products, products, group.width) * (1 + allowance()),
            df + group.width};
  }
  Matrix block;
  block.reshape(group.width, group.width);
  for (int j = 0; j < group.width; ++j) {
    std::copy_n(gram_.col(group.first + j) + group.first, j, block.col(j));
    block(j, j) = squares()[group.first + j] * (1 - group.width * allowance());
  }
  std::vector<double> products(cross() + group.first, cross() + group.first + group.width);
  const std::optional<double> gain = block_gain(block, products, 0);
  return gain ? Fit{least_rss() - *gain, df + group.width} : unknown;
}

void ForwardView::scan_singles(const FreeTerms& free, int df, ScanSink& sink) const {
  int slot = 0;
  for (; slot < free.size() && free.width(slot) > 1; ++slot) {
    const Fit least = least_fit_with({free.first(slot), free.width(slot)}, df);
    if (least.loss <= sink.limit(1, least.df)) sink.consider(free.terms().subspan(slot, 1), least);
  }
  const double shrink = 1 - allowance();
  double needed = (least_rss() - sink.limit(1, df + 1)) * shrink;
  for (; slot < free.size(); ++slot) {
    const int j = free.first(slot);
    if (cross()[j] * cross()[j] < needed * squares()[j]) continue;
    sink.consider(free.terms().subspan(slot, 1), {least_rss() - gain(j) / shrink, df + 1});
    needed = (least_rss() - sink.limit(1, df + 1)) * shrink;
  }
}

bool ForwardView::scan_pairs(const FreeTerms& free, int df, ScanSink& sink,
                             const std::function<const double*(int)>& gram_column) {
  // A column's partners are the earlier ones. Later ones in the same vector never pass, as their
  // sums of squares are infinite until their turn.
  double* safe_squares = vectors_.col(pair_column);
  std::fill_n(safe_squares, simd::padded(free.size()), infinity);
  const double shrink = 1 - allowance();
  double limit = sink.limit(2, df + 2);
  for (int i = 0; i < free.size(); ++i) {
    const double reciprocal = 1 / (squares()[i] * shrink);
    const double coefficient = cross()[i] * reciprocal;
    const double rss = least_rss() - coefficient * cross()[i];
    const double* products = has_gram_ ? gram_.col(i) : gram_column(i);
    if (products == nullptr) return false;
    if (rss <= limit ||
        any_partner({products, reciprocal, coefficient, rss - limit}, cross(), safe_squares, i)) {
      for (int j = 0; j < i; ++j) {
        const double numerator = cross()[j] - coefficient * products[j];
        const double denominator = safe_squares[j] - reciprocal * products[j] * products[j];
        const double least = denominator > 0 ? rss - numerator * numerator / denominator : 0;
        if (least > limit) continue;
        sink.consider(std::array{free.terms()[j], free.terms()[i]}, {least, df + 2});
        limit = sink.limit(2, df + 2);
      }
    }
    safe_squares[i] = squares()[i] * shrink;
  }
  return true;
}

}  // namespace varsieve
