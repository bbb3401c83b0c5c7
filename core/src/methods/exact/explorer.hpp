#pragma once

#include <vector>

#include "methods/method.hpp"

namespace varsieve {

/// The sizes, from `least` to `most`, at which a better model may yet be found.
struct SizeRange {
  int least = 0;
  int most = 0;

  bool empty() const { return least > most; }
};

/// A part of the tree of subsets that has still to be searched.
struct Region {
  std::vector<int> fixed;
  std::vector<bool> free;
  SizeRange sizes;
  /// No model in it scores below this.
  double bound = 0;
  /// A guess at its share of the whole search, for reports of progress.
  double share = 1;
};

/// Every model of the search.
Region whole_tree(const Search& search);

struct Exploration {
  /// Models that entered the explorer's own copy of the leaderboard, in that order.
  std::vector<Candidate> found = {};
  /// What was left when the quota ran out, in the order in which it would have been searched.
  std::vector<Region> open = {};
  double work = 0;
};

/// The work allowed for one region. It may take more than `usual` if it is costly to set up.
struct Quota {
  double usual = 0;
  double most = 0;
};

/// Searches `region` depth first for models that would enter `board`, until its quota is spent or
/// the job stops. The outcome depends on the arguments alone.
Exploration explore(const Search& search, const Leaderboard& board, const Region& region,
                    Quota quota, Job& job);

}  // namespace varsieve
