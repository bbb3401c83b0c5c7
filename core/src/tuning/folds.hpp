#pragma once

#include <random>
#include <vector>

#include "data/design.hpp"

namespace varsieve {

/// A random order of so many things that is the same under every standard library.
std::vector<int> shuffled(int count, std::mt19937_64& random);

/// The *units* that resampling deals out: a design's groups or, without those, its rows.
struct Units {
  explicit Units(const Design& design);

  int count() const { return static_cast<int>(strata.size()); }

  /// Units are numbered as they first appear.
  std::vector<int> of_row;
  /// For each unit, 1 if it holds the rarer value of a binary response, and otherwise 0.
  std::vector<char> strata;
};

/// Which rows each fold leaves out. A group stays whole, and each class of a binary response is
/// spread evenly. Otherwise it depends on the seed and the number of rows alone.
class Folds {
 public:
  Folds(const Design& design, const Options& options, const Job& job);

  int count() const { return count_; }
  int repeats() const { return repeats_; }
  bool cover_all_rows() const { return !one_at_a_time_ || count_ == units_.count(); }
  /// Each row's fold in one repeat. A row that is never left out has -1.
  std::vector<int> deal(int repeat) const;

 private:
  Units units_;
  bool one_at_a_time_;
  int count_;
  int repeats_;
  std::uint64_t seed_;
};

/// Throws unless every fold of `design` will leave both classes of a binary response to fit.
void require_both_classes_in_folds(const Design& design, const Job& job);

}  // namespace varsieve
