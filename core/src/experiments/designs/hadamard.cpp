#include "experiments/designs/hadamard.hpp"

#include <vector>

#include "numeric/kernels.hpp"

namespace varsieve {
namespace {

/// The field whose size is a power of an odd prime. An element's digits in that base are the
/// coefficients of a polynomial.
class GaloisField {
 public:
  static std::optional<GaloisField> of_size(int size) {
    if (size < 3 || size % 2 == 0) return {};
    int prime = 3;
    while (size % prime != 0) prime += 2;
    int rest = size;
    while (rest % prime == 0) rest /= prime;
    return rest == 1 ? std::optional(GaloisField(size, prime)) : std::nullopt;
  }

  int size() const { return size_; }
  /// 0 if a = b, 1 if a - b is a square, and otherwise -1.
  int character(int a, int b) const { return characters_[combine(a, prime_ - 1, b)]; }

 private:
  GaloisField(int size, int prime) : size_(size), prime_(prime) {
    int reduction = 1;
    while (!generates(reduction)) ++reduction;
  }

  /// a + times * b
  int combine(int a, int times, int b) const {
    int sum = 0;
    for (int place = 1; place < size_; place *= prime_)
      sum += (a / place % prime_ + times * (b / place % prime_)) % prime_ * place;
    return sum;
  }

  /// Whether the powers of x are all the nonzero elements, if the power that overflows equals
  /// `reduction`. The even ones are then the squares.
  bool generates(int reduction) {
    characters_.assign(size_, 0);
    int power = 1;
    for (int exponent = 0; exponent < size_ - 1; ++exponent) {
      if (power == 0 || characters_[power] != 0) return false;
      characters_[power] = exponent % 2 == 0 ? 1 : -1;
      power = combine(power * prime_ % size_, power * prime_ / size_, reduction);
    }
    return power == 1;
  }

  int size_;
  int prime_;
  std::vector<int> characters_;
};

/// Paley's conference matrix: zero on the diagonal, and orthogonal.
int conference(const GaloisField& field, int i, int j) {
  if (i > 0 && j > 0) return field.character(i - 1, j - 1);
  if (i == j) return 0;
  return i == 0 || field.size() % 4 == 1 ? 1 : -1;
}

Matrix tabulate(int order, const auto& cell) {
  Matrix square(order, order);
  for (int j = 0; j < order; ++j) {
    for (int i = 0; i < order; ++i) square(i, j) = cell(i, j);
  }
  return square;
}

std::optional<Matrix> hadamard(int order) {
  if (order % 4 != 0) return {};
  if (const auto field = GaloisField::of_size(order - 1))
    return tabulate(order, [&](int i, int j) { return i == j ? 1 : conference(*field, i, j); });
  const int half = order / 2;
  if (const auto field = GaloisField::of_size(half - 1); field && half % 4 == 2) {
    return tabulate(order, [&](int i, int j) {
      const int lower_right = i >= half && j >= half ? -1 : 1;
      if (i % half == j % half) return i == j ? lower_right : -1;
      return lower_right * conference(*field, i % half, j % half);
    });
  }
  const std::optional<Matrix> small = hadamard(half);
  if (!small) return {};
  // The folded-over columns come next to the first, since no product of two is a third.
  return tabulate(order, [&](int i, int j) {
    const bool folded = j >= 1 && j <= half;
    return (*small)(i % half, j % half) * (folded && i >= half ? -1 : 1);
  });
}

}  // namespace

std::optional<Matrix> plackett_burman(int runs) {
  const std::optional<Matrix> square = hadamard(runs);
  if (!square) return {};
  Matrix levels(runs, runs - 1);
  for (int j = 0; j < runs - 1; ++j) {
    std::copy_n(square->col(j + 1), runs, levels.col(j));
    multiply(levels.col(j), square->col(0), runs);
  }
  return levels;
}

}  // namespace varsieve
