#include "numeric/gram_factor.hpp"

#include <algorithm>
#include <cmath>

#include "numeric/kernels.hpp"

namespace varsieve {
namespace {

// Both substitutions take four columns at a time, from a multiple of four, so that all that lies
// below them is whole, aligned vectors. `b` is padded, and rows past `size` are zero.
constexpr int step = simd::width;

VARSIEVE_KERNEL void substitute_forward(Columns<const double> lower, double* b) {
  const int size = lower.count;
  for (int j = 0; j < size; j += step) {
    const int end = std::min(j + step, size);
    for (int k = j; k < end; ++k) {
      b[k] /= lower[k][k];
      for (int i = k + 1; i < end; ++i) b[i] -= b[k] * lower[k][i];
    }
    const simd::Lanes x = *simd::at(b + j);
    for (int i = j + step; i < size; i += step) {
      *simd::at(b + i) -= (x[0] * *simd::at(lower[j] + i) + x[1] * *simd::at(lower[j + 1] + i)) +
                          (x[2] * *simd::at(lower[j + 2] + i) + x[3] * *simd::at(lower[j + 3] + i));
    }
  }
}

VARSIEVE_KERNEL void substitute_backward(Columns<const double> lower, double* b) {
  const int size = lower.count;
  for (int j = simd::padded(size) - step; j >= 0; j -= step) {
    simd::Lanes sums[step] = {};
    for (int i = j + step; i < size; i += step) {
#pragma GCC unroll 4
      for (int k = 0; k < step; ++k) sums[k] += *simd::at(lower[j + k] + i) * *simd::at(b + i);
    }
    const simd::Lanes below = {simd::sum(sums[0]), simd::sum(sums[1]), simd::sum(sums[2]),
                               simd::sum(sums[3])};
    *simd::at(b + j) -= below;
    const int end = std::min(j + step, size);
    for (int k = end - 1; k >= j; --k) {
      for (int i = k + 1; i < end; ++i) b[k] -= b[i] * lower[k][i];
      b[k] /= lower[k][k];
    }
  }
}

}  // namespace

Matrix GramFactor::find_heads(std::span<const int> members, Columns<const double> gram) const {
  constexpr int least_size = 256;  // A smaller factor stays in cache anyway.
  constexpr int panel = 24;
  constexpr int chunk = 128;
  const int known = size() < least_size ? 0 : size() / step * step;
  Matrix heads(known, static_cast<int>(members.size()));
  for (int k = 0; k < heads.cols(); ++k) {
    for (int i = 0; i < known; ++i) heads(i, k) = gram[members[k]][members_[i]];
  }
  Matrix negated(panel, heads.cols());
  for (int j = 0; j < known; j += panel) {
    const int count = std::min(panel, known - j);
    for (int k = 0; k < heads.cols(); ++k) {
      substitute_forward(block_at(j, j, count), &heads(j, k));
      standardize(negated.col(k), &heads(j, k), count, 0, 0, -1);
    }
    for (int i = j + count; i < known; i += chunk) {
      for (int k = 0; k < heads.cols(); ++k)
        add_combination(&heads(i, k), block_at(i, j, count), negated.col(k),
                        std::min(chunk, known - i));
    }
  }
  return heads;
}

void GramFactor::add_each(std::span<const int> members, Columns<const double> gram) {
  constexpr std::size_t batch = 32;
  for (std::size_t first = 0; first < members.size(); first += batch) {
    const auto some = members.subspan(first, std::min(batch, members.size() - first));
    const Matrix heads = find_heads(some, gram);
    for (int k = 0; k < heads.cols(); ++k)
      add_after({heads.col(k), heads.col(k) + heads.rows()}, some[k], gram[some[k]], false);
  }
}

bool GramFactor::add_after(std::span<const double> head, int member, const double* products,
                           bool even_if_dependent) {
  const int old = size();
  const int known = static_cast<int>(head.size());
  row_.assign(simd::padded(old), 0.0);
  std::ranges::copy(head, row_.begin());
  double* tail = row_.data() + known;
  add_combination(tail, block_at(known, 0, known), head.data(), old - known);
  for (int i = known; i < old; ++i) row_[i] = products[members_[i]] - row_[i];
  substitute_forward(block_at(known, known, old - known), tail);
  const double pivot = products[member] - dot(row_.data(), row_.data(), old);
  if (pivot <= least_pivot && !even_if_dependent) return false;
  lower_.grow_square(old + 1);
  for (int j = 0; j < old; ++j) lower_(old, j) = row_[j];
  lower_(old, old) = std::sqrt(std::max(pivot, least_pivot));
  members_.push_back(member);
  return true;
}

void GramFactor::remove(int position) {
  const int last = size() - 1;
  members_.erase(members_.begin() + position);
  for (int j = 0; j <= last; ++j) {  // Take the row out, which leaves one cell above the diagonal.
    double* column = lower_.col(j);
    const int from = std::max(position + 1, j);
    std::copy(column + from, column + last + 1, column + from - 1);
    column[last] = 0;
    if (j <= position) continue;
    double* left = lower_.col(j - 1) + j - 1;
    double* right = column + j - 1;
    const double length = std::sqrt(*left * *left + *right * *right);
    rotate(left, right, last - j + 1, *left / length, *right / length);
    *right = 0;
  }
}

void GramFactor::solve(std::span<double> b) const {
  std::vector<double> half;
  solve(b, half);
}

void GramFactor::solve(std::span<double> b, std::vector<double>& half) const {
  std::vector<double> padded(simd::padded(size()));
  std::ranges::copy(b, padded.begin());
  std::ranges::copy(half, padded.begin());
  if (half.empty()) {
    substitute_forward(lower_.columns(0, size()), padded.data());
  } else {
    for (int i = static_cast<int>(half.size()); i < size(); ++i) {
      for (int k = 0; k < i; ++k) padded[i] -= lower_(i, k) * padded[k];
      padded[i] /= lower_(i, i);
    }
  }
  half.assign(padded.begin(), padded.begin() + size());
  substitute_backward(lower_.columns(0, size()), padded.data());
  std::copy_n(padded.begin(), size(), b.begin());
}

}  // namespace varsieve
