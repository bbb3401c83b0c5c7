#pragma once

#include <functional>
#include <vector>

#include "inference/selector.hpp"

namespace varsieve::selective {

/// The centred columns of the candidates, at unit length. Threads may share them.
struct UnitColumns {
  /// Where each term's columns start, and then how many there are.
  std::vector<int> starts;
  std::function<void(int column, double* out)> copy;
  /// Adds the product of each column with `vector` to `out`.
  std::function<void(double* out, const double* vector, int threads)> multiply;

  int count() const { return starts.back(); }
  int term_of(int column) const {
    return static_cast<int>(std::ranges::upper_bound(starts, column) - starts.begin() - 1);
  }
};

/// Those that `basis` holds, which must outlive them.
UnitColumns held_columns(const Basis& basis);

/// Whether a copy of the design would be large, and `stream_columns` can do without it.
bool is_worth_streaming(const Design& design);

/// Columns that are read from `design` each time. Sets the candidates of `ground`, and gives it a
/// basis that holds the response alone.
UnitColumns stream_columns(const Design& design, const Options& options, Ground& ground, Job& job);

/// Makes such a basis hold the terms of `model` too. The others keep their numbers, but no columns.
void hold_terms(Basis& basis, const UnitColumns& columns, std::vector<int> model);

}  // namespace varsieve::selective
