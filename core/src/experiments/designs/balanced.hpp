#pragma once

#include "experiments/designs/exchange.hpp"

/// Supersaturated designs of balanced columns, judged by E(s^2): the mean squared inner product of
/// two columns.
namespace varsieve {

double es2_of(const Matrix& levels);

/// How many balanced columns there are, if opposite ones count as one.
double balanced_columns(int runs);

/// Balanced columns of which no two are the same or opposite. With `constructed`, as many as
/// possible come from a Plackett-Burman design, or from half of one; all others are random.
Matrix balanced_start(int runs, int factors, bool constructed, Stream& stream);

/// Tabu search that swaps a high and a low level within a column, and ends after `patience` moves
/// without a better design. The score is minus E(s^2).
Attempt swap_levels(Matrix levels, int patience, Stream& stream, Job& job);

}  // namespace varsieve
