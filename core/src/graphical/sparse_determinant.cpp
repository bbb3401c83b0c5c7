// The determinant of a sparse matrix, which log_determinant.hpp declares.

#include <algorithm>
#include <cmath>
#include <utility>

#include "graphical/log_determinant.hpp"

namespace varsieve {
namespace {

/// out = `column` + factor * `pivot_column`, without the pivot's row.
void add_sparse(SparseColumn& out, const SparseColumn& column, double factor,
                const SparseColumn& pivot_column, int pivot_row) {
  out.clear();
  auto own = column.begin();
  for (const auto& [row, value] : pivot_column) {
    for (; own != column.end() && own->row < row; ++own) out.push_back(*own);
    const double old = own != column.end() && own->row == row ? (own++)->value : 0;
    if (row != pivot_row) out.push_back({row, old + factor * value});
  }
  out.insert(out.end(), own, column.end());
}

/// Leaves the Schur complement of cell (j, j), and returns that cell. Column j ends empty.
double eliminate(std::vector<SparseColumn>& columns, int j, SparseColumn& spare) {
  const SparseColumn own = std::exchange(columns[j], {});
  const double pivot = std::ranges::find(own, j, &SparseEntry::row)->value;
  for (const auto& [i, value] : own) {
    if (i == j) continue;
    add_sparse(spare, columns[i], -value / pivot, own, j);
    columns[i].swap(spare);
  }
  return pivot;
}

Matrix remainder_of(const std::vector<SparseColumn>& columns, int size) {
  Matrix dense(size, size);
  std::vector<int> places(columns.size());
  for (int j = 0, place = 0; j < std::ssize(columns); ++j) {
    if (columns[j].empty()) continue;
    places[j] = place++;
    for (const auto& [i, value] : columns[j]) {
      if (i <= j) dense(places[i], places[j]) = value;
    }
  }
  return dense;
}

}  // namespace

std::optional<double> log_determinant(std::vector<SparseColumn> columns, int threads, Job& job) {
  // A column with a larger share of the cells that are left is quicker in a dense factorization.
  constexpr int rows_per_cell = 20;
  int left = static_cast<int>(columns.size());
  double total = 0;
  SparseColumn spare;
  // The shortest columns go first, since they fill in the fewest cells.
  for (int longest = 2; longest * rows_per_cell < left; longest += 1 + longest / 8) {
    for (int j = 0; j < std::ssize(columns); ++j) {
      if (columns[j].empty() || std::ssize(columns[j]) > longest) continue;
      const double pivot = eliminate(columns, j, spare);
      if (!(pivot > 0)) return {};
      total += std::log(pivot);
      --left;
    }
  }
  const std::optional<double> rest = log_determinant(remainder_of(columns, left), threads, job);
  return rest ? std::optional(total + *rest) : std::nullopt;
}

}  // namespace varsieve
