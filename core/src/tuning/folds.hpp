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

  /// Each unit's turn when they are dealt out in a random order, one stratum after another.
  std::vector<int> turns(std::mt19937_64& random) const;
  void require_enough_to_fit(int training) const;

  /// Units are numbered as they first appear.
  std::vector<int> of_row;
  /// For each unit. At first 1 if it holds the rarer value of a binary response, and otherwise 0.
  std::vector<int> strata;
  const char* noun;
};

/// The random numbers of one repeat of a resampling.
std::mt19937_64 random_for(int seed, int repeat);

/// Which rows each fold leaves out. A group stays whole, and each class of a binary response is
/// spread evenly. Otherwise it depends on the seed and the number of rows alone.
class Folds {
 public:
  Folds(const Design& design, const Options& options, const Job& job)
      : Folds(Units(design), options, job) {}
  Folds(Units units, const Options& options, const Job& job);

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
  int seed_;
};

/// Throws unless every fold of `design` will leave both classes of a binary response to fit.
void require_both_classes_in_folds(const Design& design, const Job& job);

}  // namespace varsieve
