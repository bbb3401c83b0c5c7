#include "data/compress.hpp"

#include <algorithm>
#include <cmath>

#include "numeric/householder.hpp"
#include "numeric/triangular.hpp"

namespace varsieve {
namespace {

/// Through a Gram matrix, the relative error of an RSS is about epsilon times the largest variance
/// inflation times TSS / RSS. Below this product it stays well inside the tolerance for ties.
constexpr double largest_amplification = 1e5;

using Absorb = std::function<void(Matrix& summary, Matrix& block)>;

/// Feeds all rows, a block at a time, into square summaries, and merges those in order. The rows
/// are split by the shape of the data alone, so that rounding does not depend on the threads.
Matrix summarize(const RowSource& source, const Absorb& absorb, const Absorb& merge, Job& job) {
  constexpr int block_rows = RowSet::block / 2;  // A few hundred columns then stay in cache.
  constexpr double work_per_part = 5e7;
  constexpr double cells_for_parts = 1 << 24;
  const int size = source.columns;
  const double cells = static_cast<double>(size) * size;
  const int parts = std::max(
      1, static_cast<int>(std::min({source.rows * cells / work_per_part, cells_for_parts / cells,
                                    source.rows / (8.0 * size), 64.0})));
  const std::int64_t blocks = (source.rows + block_rows - 1) / block_rows;
  std::vector<Matrix> summaries(parts);
  parallel_for(parts, job.threads(), [&](std::size_t part) {
    summaries[part] = Matrix(size, size);
    Matrix block;
    const auto index = static_cast<std::int64_t>(part);
    for (std::int64_t b = blocks * index / parts; b < blocks * (index + 1) / parts; ++b) {
      job.check_interrupt();
      const int first = static_cast<int>(b * block_rows);
      block.reshape(std::min(block_rows, source.rows - first), size);
      source.fill(block, first);
      absorb(summaries[part], block);
    }
  });
  for (int part = 1; part < parts; ++part) merge(summaries[0], summaries[part]);
  return std::move(summaries[0]);
}

RowSource rows_of(const Design& design, std::span<const int> columns) {
  return {design.depth(), static_cast<int>(columns.size()),
          [&design, columns](Matrix& block, int first) {
            design.fill(block.columns(), columns, first, block.rows());
          }};
}

Matrix gram_of_rows(const RowSource& source, Job& job) {
  const auto add_block = [](Matrix& gram, Matrix& block) {
    add_gram(gram.columns(), block.columns(), block.rows());
  };
  const auto add_summary = [](Matrix& gram, Matrix& other) {
    for (int j = 0; j < gram.cols(); ++j) add_scaled(gram.col(j), 1, other.col(j), j + 1);
  };
  return summarize(source, add_block, add_summary, job);
}

/// Writes the rows from `first` to `sorted` in the order of their groups, each group padded with
/// zeros to whole vectors, and returns where the groups start.
std::vector<int> sort_by_group(const Design& design, std::span<const int> columns, int first,
                               std::span<const int> members, int groups, Matrix& sorted,
                               const Job& job) {
  std::vector<int> starts(groups + 1);
  for (const int group : members) ++starts[group + 1];
  for (int g = 0; g < groups; ++g) starts[g + 1] = starts[g] + simd::padded(starts[g + 1]);
  const int count = static_cast<int>(members.size());
  std::vector<int> source(starts.back(), count);  // A row past the last holds zero.
  std::vector<int> next = starts;
  for (int i = 0; i < count; ++i) source[next[members[i]]++] = i;

  const int size = static_cast<int>(columns.size());
  sorted.reshape(starts.back(), size + 1);
  constexpr int panel = 8;
  parallel_for((size + panel - 1) / panel, job.threads(), [&](std::size_t task) {
    const int column = static_cast<int>(task) * panel;
    Matrix plain;
    plain.reshape(count + 1, std::min(panel, size - column));
    design.fill(plain.columns(), columns.subspan(column, plain.cols()), first, count);
    for (int j = 0; j < plain.cols(); ++j) {
      double* from = plain.col(j);
      from[count] = 0;
      std::transform(source.begin(), source.end(), sorted.col(column + j),
                     [&](int i) { return from[i]; });
    }
  });
  std::transform(source.begin(), source.end(), sorted.col(size),
                 [&](int i) { return i < count ? design.root_weight(first + i) : 0; });
  return starts;
}

double squared_length(const Matrix& matrix, int j) {
  return dot(matrix.col(j), matrix.col(j), matrix.rows());
}

/// The largest variance inflation factor among the first `count` columns.
double largest_inflation(const Matrix& factor, int count) {
  const Matrix inverse = inverse_transposed(factor, count);
  double inflation = 1;
  for (int j = 0; j < count; ++j)
    inflation = std::max(inflation, squared_length(factor, j) * squared_length(inverse, j));
  return inflation;
}

/// That of the predictors, times the response's.
double amplification(const Matrix& factor) {
  const int last = factor.cols() - 1;
  return largest_inflation(factor, last) * squared_length(factor, last) /
         (factor(last, last) * factor(last, last));
}

}  // namespace

Matrix gather(const Design& design, std::span<const int> columns, Job& job) {
  Matrix matrix;
  matrix.reshape(design.rows(), static_cast<int>(columns.size()));
  design.frame().rows.for_each_tile(columns.size(), job.threads(), [&](const RowSet::Tile& tile) {
    Columns<double> out = matrix.columns(tile.first_column, tile.columns);
    out.first += tile.first;
    design.fill(out, columns.subspan(tile.first_column, tile.columns), tile.first, tile.count);
  });
  return matrix;
}

Matrix compress_orthogonally(const Design& design, std::span<const int> columns, Job& job) {
  if (design.gram() != nullptr) {
    Matrix factor = gram_of(design, columns, job);
    cholesky(factor, 0);
    return factor;
  }
  if (design.has_cells() && design.rows() <= std::ssize(columns))
    return gather(design, columns, job);
  return summarize(rows_of(design, columns), absorb_rows, absorb_rows, job);
}

Matrix gram_of(const Design& design, std::span<const int> columns, Job& job) {
  if (const Matrix* all = design.gram()) {
    const int size = static_cast<int>(columns.size());
    Matrix gram(size, size);
    for (int j = 0; j < size; ++j) {
      for (int i = 0; i <= j; ++i)
        gram(i, j) = (*all)(std::min(columns[i], columns[j]), std::max(columns[i], columns[j]));
    }
    return gram;
  }
  return gram_of_rows(rows_of(design, columns), job);
}

std::vector<Matrix> gram_by_group(const Design& design, std::span<const int> columns,
                                  std::span<const int> group_of_row, int groups, Job& job) {
  const int size = static_cast<int>(columns.size()) + 1;
  std::vector<Matrix> grams(groups, Matrix(size, size));
  const int batch = groups * RowSet::block / 2;
  Matrix sorted;
  for (int first = 0; first < design.rows(); first += batch) {
    job.check_interrupt();
    const std::span<const int> members =
        group_of_row.subspan(first, std::min(batch, design.rows() - first));
    const std::vector<int> starts =
        sort_by_group(design, columns, first, members, groups, sorted, job);
    parallel_for(groups, job.threads(), [&](std::size_t group) {
      Columns<double> rows = sorted.columns();
      rows.first += starts[group];
      add_gram(grams[group].columns(), rows, starts[group + 1] - starts[group]);
    });
  }
  return grams;
}

std::optional<Matrix> compress_by_gram(const Design& design, std::span<const int> columns,
                                       Job& job) {
  if (design.rows() <= std::ssize(columns)) return {};
  Matrix factor = gram_of(design, columns, job);
  if (!cholesky(factor, 0) || !(amplification(factor) <= largest_amplification)) return {};
  return factor;
}

Matrix triangular_factor(const RowSource& source, Job& job) {
  if (source.rows > source.columns) {
    Matrix factor = gram_of_rows(source, job);
    std::vector<int> empty;  // Such as the column of a rare level.
    for (int j = 0; j < source.columns; ++j) {
      if (factor(j, j) == 0) empty.push_back(j);
    }
    for (const int j : empty) factor(j, j) = 1;
    if (cholesky(factor, 0) &&
        largest_inflation(factor, source.columns) <= largest_amplification / 10) {
      for (const int j : empty) factor(j, j) = 0;
      return factor;
    }
  }
  return summarize(source, absorb_rows, absorb_rows, job);
}

}  // namespace varsieve
