#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "varsieve/select.hpp"

namespace varsieve {

/// A value for a subset of items, which are numbered from 0 and given in increasing order. NaN
/// rules the subset out. It is called on the calling thread, once for each subset, and may throw.
using Objective = std::function<double(std::span<const int> subset)>;

struct Optimum {
  struct Entry {
    std::vector<int> subset;
    double value = 0;
  };

  std::string method;
  /// Best first, and never empty.
  std::vector<Entry> top = {};
  SearchLog search = {};
  std::vector<Note> notes = {};
};

/// Runs a stochastic search on any objective over subsets of `options.items` items.
Optimum optimize(const Objective& objective, const Options& options, const Context& context = {});

}  // namespace varsieve
