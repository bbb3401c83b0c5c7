#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "data/basis.hpp"
#include "methods/path.hpp"
#include "model/constraints.hpp"
#include "model/leaderboard.hpp"
#include "model/problem.hpp"
#include "varsieve/select.hpp"

namespace varsieve {

class Run;

/// What a method is asked to search.
struct Search {
  const Problem& problem;
  const Criterion& criterion;
  const Constraints& constraints;
  const Options& options;
  /// An allowed model that is known to be good, if there is one.
  std::optional<Subset> hint = {};

  Leaderboard empty_board() const {
    return {criterion, options.top, options.all_sizes, constraints.max_size};
  }
};

/// One term added or dropped, and the fit after it.
struct Move {
  int term = 0;
  bool adds = true;
  Fit fit;
};

/// A move that a stepwise search made.
struct StepTaken {
  Move move;
  int size = 0;
  double f = 0;
};

/// Of partial F tests.
struct Levels {
  std::optional<double> in = {};
  std::optional<double> out = {};
};

struct SearchResult {
  /// Best first: the first is the method's choice.
  std::vector<Candidate> top = {};
  std::vector<std::optional<Candidate>> by_size = {};
  Stop stop = Stop::finished;
  /// No allowed model scores below this.
  std::optional<double> bound = {};
  bool proved = false;
  std::vector<StepTaken> steps = {};
  Levels levels = {};
  SearchLog log = {};
};

/// A method either searches subsets or traces a path.
struct Method {
  std::string_view name;
  /// As a sentence names it.
  std::string_view label;
  SearchResult (*search)(const Search& search, Job& job) = nullptr;
  Coverage coverage = Coverage::all_terms;
  /// Whether it can add terms, and drop them, by partial F tests.
  bool tests_in = false;
  bool tests_out = false;
  /// For a method that can search any objective: one start of `search_stochastically`.
  void (*stochastic)(Run& run) = nullptr;

  Path (*trace)(WorkingSet& set, const PathRequest& request, Job& job) = nullptr;
  /// Whether it works on a grid, where it can take a factor's columns together.
  bool whole_terms = false;
};

const Method& method_named(std::string_view name);

}  // namespace varsieve
