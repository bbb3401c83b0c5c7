#pragma once

#include <algorithm>
#include <vector>

#include "model/subset.hpp"

namespace varsieve {

enum class Heredity { none, weak, strong };

/// Which subsets of the terms are allowed as models.
struct Constraints {
  Subset kept = {};
  int min_size = 0;
  int max_size = 0;
  Heredity heredity = Heredity::none;
  /// The main effects of each term that heredity asks for; none for most.
  std::vector<std::vector<int>> parents = {};

  /// Whether `term` may be in a model that holds just the terms for which `has` is true.
  bool supports(int term, const auto& has) const {
    const std::vector<int>& needed = parents[term];
    return heredity == Heredity::weak && !needed.empty()
               ? std::any_of(needed.begin(), needed.end(), has)
               : std::all_of(needed.begin(), needed.end(), has);
  }

  bool is_hereditary(const Subset& model) const {
    const auto has = [&](int term) { return holds(model, term); };
    return heredity == Heredity::none ||
           std::all_of(model.begin(), model.end(), [&](int term) { return supports(term, has); });
  }

  bool allows(const Subset& model) const {
    return std::ssize(model) >= min_size && std::ssize(model) <= max_size &&
           std::includes(model.begin(), model.end(), kept.begin(), kept.end()) &&
           is_hereditary(model);
  }
};

}  // namespace varsieve
