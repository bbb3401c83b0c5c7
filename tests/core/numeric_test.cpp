#include <gtest/gtest.h>

#include <random>

#include "base/sequence.hpp"
#include "numeric/gram_factor.hpp"
#include "numeric/householder.hpp"
#include "numeric/kernels.hpp"
#include "numeric/triangular.hpp"

namespace varsieve {
namespace {

Matrix random_cells(int rows, int cols) {
  std::mt19937_64 random(rows * 1000 + cols);
  std::uniform_real_distribution<double> uniform(-1, 1);
  Matrix matrix(rows, cols);
  for (int j = 0; j < cols; ++j) {
    for (int i = 0; i < rows; ++i) matrix(i, j) = uniform(random);
  }
  return matrix;
}

double plain_product(const Matrix& a, int i, const Matrix& b, int j) {
  long double sum = 0;
  for (int row = 0; row < a.rows(); ++row) sum += static_cast<long double>(a(row, i)) * b(row, j);
  return static_cast<double>(sum);
}

TEST(Numeric, ProductsAreRightAtEveryEdgeOfATile) {
  for (const int rows : {1, 4, 8, 11, 517}) {
    for (const int left : {1, 3, 4, 9, 50}) {
      for (const int right : {1, 2, 6, 13}) {
        const Matrix a = random_cells(rows, left);
        const Matrix b = random_cells(rows, right);
        const Matrix before = random_cells(left + 4, right + 6);
        Matrix out = before;
        add_cross_products(out.columns(), a.columns(), b.columns(), rows);
        for (int j = 0; j < out.cols(); ++j) {
          for (int i = 0; i < out.rows(); ++i) {
            const double added = i < left && j < right ? plain_product(a, i, b, j) : 0;
            ASSERT_NEAR(out(i, j), before(i, j) + added, 1e-12);
          }
        }
      }
    }
  }
}

TEST(Numeric, AFactorAndItsInverseAreRightAcrossBands) {
  for (const int size : {1, 7, 8, 9, 57, 110}) {
    const Matrix x = random_cells(3 * size, size);
    Matrix factor(size, size);
    add_gram(factor.columns(), x.columns(), x.rows());
    ASSERT_TRUE(cholesky(factor, 0));
    const Matrix inverse = inverse_transposed(factor, size);
    for (int j = 0; j < size; ++j) {
      for (int i = 0; i < size; ++i) {
        ASSERT_NEAR(plain_product(factor, i, factor, j), plain_product(x, i, x, j), 1e-11);
        ASSERT_NEAR(plain_product(factor, i, inverse, j), i == j ? 1 : 0, 1e-12);
      }
    }
  }
}

TEST(Numeric, ManyColumnsGetAnOrthonormalBasisOfTheirSpan) {
  constexpr int rows = 203;
  Matrix x = random_cells(rows, 190);
  std::copy_n(x.col(3), rows, x.col(100));
  scale(x.col(150), 1e-7, rows);
  add_scaled(x.col(150), 1, x.col(149), rows);
  Matrix basis = x;
  const int rank = orthonormalize(basis.columns(), rows, 1e-10);
  ASSERT_EQ(rank, 189);
  for (int j = 0; j < rank; ++j) {
    for (int i = 0; i <= j; ++i) ASSERT_NEAR(plain_product(basis, i, basis, j), i == j, 1e-13);
  }
  std::vector<double> coordinates(rank);
  for (int j = 0; j < x.cols(); ++j)
    ASSERT_LT(project_out(x.col(j), basis.columns(0, rank), rows, coordinates.data()), 1e-12);
}

TEST(Numeric, AFactorGrownInBatchesSolvesItsEquations) {
  constexpr int size = 330;
  const Matrix x = random_cells(2 * size, size);
  Matrix gram(size, size);
  add_gram(gram.columns(), x.columns(), x.rows());
  mirror(gram);
  GramFactor factor;
  factor.add(0, gram.col(0));
  factor.add_each(sequence(size), gram.columns());  // The first is now dependent.
  ASSERT_EQ(factor.members(), sequence(size));
  const Matrix wanted = random_cells(size, 1);
  Matrix solution = wanted;
  factor.solve({solution.col(0), size});
  for (int i = 0; i < size; ++i)
    ASSERT_NEAR(plain_product(gram, i, solution, 0), wanted(i, 0), 1e-12);
}

}  // namespace
}  // namespace varsieve
