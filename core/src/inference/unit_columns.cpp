#include "inference/unit_columns.hpp"

#include <cmath>
#include <random>

#include "base/sequence.hpp"
#include "data/compress.hpp"
#include "inference/plan.hpp"
#include "numeric/householder.hpp"

namespace varsieve::selective {
namespace {

/// Calls `visit(place, cells, first, count)` for each block of rows of each of `columns`.
void read_columns(const Design& design, std::span<const int> columns, int threads,
                  const std::function<void(int, const double*, int, int)>& visit) {
  design.frame().rows.for_each_tile(columns.size(), threads, [&](const RowSet::Tile& tile) {
    for (int done = 0; done < tile.columns; done += tile.buffer.count) {
      const int place = tile.first_column + done;
      const int count = std::min(tile.buffer.count, tile.columns - done);
      design.fill(tile.buffer, columns.subspan(place, count), tile.first, tile.count);
      for (int j = 0; j < count; ++j) visit(place + j, tile.buffer[j], tile.first, tile.count);
    }
  });
}

/// A basis of a few random combinations of the rows, in which the same columns are constant or
/// repeat each other as in the design. Sets the lengths that they have there.
Basis sketch_of(const Design& design, std::vector<double>& lengths, Job& job) {
  constexpr int probes = 6;  // Two other columns agree on so many with a chance below 1e-30.
  Matrix weights(design.rows(), probes);
  std::minstd_rand random;
  for (int k = 0; k < probes; ++k) {
    std::generate_n(weights.col(k), design.rows(),
                    [&] { return static_cast<double>(random()) / std::minstd_rand::max() - 0.5; });
  }
  const std::vector<int> all = sequence(design.columns() + 1);
  Matrix sums(probes, design.columns() + 1);
  lengths.assign(all.size(), 0.0);
  read_columns(design, all, job.threads(), [&](int j, const double* cells, int first, int count) {
    lengths[j] += dot(cells, cells, count);
    for (int k = 0; k < probes; ++k) sums(k, j) += dot(cells, weights.col(k) + first, count);
  });
  for (double& length : lengths) length = std::sqrt(length);
  normalize(sums.columns(), probes);
  Basis sketch{precision_of(design, all, lengths), Matrix(probes, 0), {0}, design.observations()};
  for (const int j : all) {
    const bool is_response = j == design.columns();
    if (lengths[j] > 0 || is_response)
      std::copy_n(sums.col(j), probes, sketch.matrix.append_column());
    if (!is_response) sketch.starts.push_back(sketch.matrix.cols());
  }
  return sketch;
}

}  // namespace

UnitColumns held_columns(const Basis& basis) {
  const int rows = basis.matrix.rows();
  return {
      basis.starts,
      [&basis, rows](int column, double* out) { std::copy_n(basis.matrix.col(column), rows, out); },
      [&basis, rows](double* out, const double* vector, int threads) {
        add_cross_products({out, 0, 1}, basis.matrix.columns(0, basis.columns()), {vector, 0, 1},
                           rows, threads);
      }};
}

bool is_worth_streaming(const Design& design) {
  constexpr double harmless_cells = 1 << 20;
  const bool is_plain = std::ranges::all_of(sequence(design.response()),
                                            [&](int term) { return design.width(term) == 1; });
  // A tall table is compressed instead.
  return is_plain && design.has_cells() && !design.is_sparse() && !has_full_model(design) &&
         static_cast<double>(design.rows()) * design.columns() > harmless_cells;
}

UnitColumns stream_columns(const Design& design, const Options& options, Ground& ground, Job& job) {
  std::vector<double> lengths;
  Basis& basis = ground.basis = sketch_of(design, lengths, job);
  ground.candidates = choose_candidates(design, basis, options, job);
  const int response = design.columns();
  basis.matrix = gather(design, {&response, 1}, job);
  scale(basis.matrix.col(0), own_length(design, response, job) / lengths[response], design.rows());
  basis.starts.assign(basis.starts.size(), 0);

  const std::vector<int>& terms = ground.candidates.terms;
  return {sequence(static_cast<int>(terms.size()) + 1),
          [&design, &terms, lengths](int column, double* out) {
            design.fill({out, 0, 1}, {&terms[column], 1}, 0, design.rows());
            scale(out, 1 / lengths[terms[column]], design.rows());
          },
          [&design, &terms, lengths](double* out, const double* vector, int threads) {
            read_columns(design, terms, threads,
                         [&](int j, const double* cells, int first, int count) {
                           out[j] += dot(cells, vector + first, count) / lengths[terms[j]];
                         });
          }};
}

void hold_terms(Basis& basis, const UnitColumns& columns, std::vector<int> model) {
  std::ranges::sort(model);
  Matrix matrix(basis.matrix.rows(), 0);
  std::vector<int> starts{0};
  for (int term = 0; term < basis.terms(); ++term) {
    if (holds(model, term)) columns.copy(term, matrix.append_column());
    starts.push_back(matrix.cols());
  }
  std::copy_n(basis.response(), matrix.rows(), matrix.append_column());
  basis.matrix = std::move(matrix);
  basis.starts = std::move(starts);
}

}  // namespace varsieve::selective
