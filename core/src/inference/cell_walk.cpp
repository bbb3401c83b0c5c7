#include "inference/cell_walk.hpp"

#include <cmath>

namespace varsieve::selective {
namespace {

/// How far past the end of a cell to look for the next, relative to sigma or to the offset.
constexpr double least_nudge = 1e-9;

Interval between(double a, double b) {
  return {std::min(a, b), std::max(a, b)};
}

}  // namespace

Cell& CellWalk::cell_at(Place place) {
  // Cells were found in the order of a walk, so the one wanted is usually the next.
  for (std::size_t tried = 0; tried < cells_.size(); ++tried) {
    last_found_ = (last_found_ + 1) % cells_.size();
    if (cells_[last_found_].conditions.hold_at(place)) return cells_[last_found_];
  }
  if (job_.should_stop()) throw Halted();
  last_found_ = cells_.size();
  Cell& cell = cells_.emplace_back(run_(place));
  sees_residual_ = sees_residual_ || cell.conditions.sees_residual();
  return cell;
}

Pieces CellWalk::walk(const Law& law, double direction) {
  const auto outer = [&](Interval piece) { return direction > 0 ? piece.upper : piece.lower; };
  const double end = outer(law.support());
  const double unit = std::min(law.sigma(), std::abs(end));
  Pieces pieces;
  double peak = -infinity;
  double nudge = least_nudge;
  for (double at = 0; at != end && law.peak(between(at, end)) > peak - negligible_depth;) {
    const double step = nudge * std::max(unit, std::abs(at));
    const bool is_last = 2 * step >= std::abs(end - at);
    const double probe = is_last ? (at + end) / 2 : at + direction * step;
    Cell& cell = cell_at({probe, law.residual_change(probe)});
    double next = is_last ? end : probe;
    for (const Interval& piece : cell.conditions.pieces(law)) {
      if (piece.contains(probe) && !is_last) next = outer(piece);
    }
    // Within rounding of a tie, a cell may not hold the very point that it was made for.
    nudge = next == probe ? 4 * nudge : least_nudge;
    if (cell.same) {
      if (pieces.empty() || outer(pieces.back()) != at) pieces.push_back({at, at});
      (direction > 0 ? pieces.back().upper : pieces.back().lower) = next;
      peak = std::max(peak, law.peak(pieces.back()));
    }
    at = next;
  }
  return pieces;
}

Pieces CellWalk::pieces(const Law& law) {
  Pieces pieces = walk(law, -1);
  std::reverse(pieces.begin(), pieces.end());
  for (const Interval& piece : walk(law, 1)) {
    if (!pieces.empty() && pieces.back().upper == piece.lower) {
      pieces.back().upper = piece.upper;
    } else {
      pieces.push_back(piece);
    }
  }
  return pieces;
}

}  // namespace varsieve::selective
