#pragma once

#include "methods/method.hpp"

namespace varsieve {

/// Local search, annealing, a genetic algorithm or tabu search, as the options say.
SearchResult search_stochastically(const Search& search, Job& job);

/// Offers `board` what tabu search finds from its best model, within so much work.
void improve_by_tabu(const Search& search, Leaderboard& board, double budget, Job& job);

}  // namespace varsieve
