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
  /// No units at all.
  Units() = default;

  int count() const { return static_cast<int>(strata.size()); }
  bool is_stratified() const;

  /// Each unit's turn when they are dealt out in a random order, one stratum after another.
  std::vector<int> turns(std::mt19937_64& random) const;
  void require_enough_to_fit(int training) const;

  /// Units are numbered as they first appear.
  std::vector<int> of_row;
  /// For each unit. At first 1 if it holds the rarer value of a binary response, and otherwise 0.
  std::vector<int> strata;
  /// Without groups, each unit's row in the table. A resample counts as a table of its own.
  std::vector<int> table_rows;
  const char* noun = "row";
};

/// The random numbers of one repeat of a resampling.
std::mt19937_64 random_for(int seed, int repeat);

/// Which rows each fold leaves out. A group stays whole, and each class of a binary response is
/// spread evenly. Otherwise a row's fold depends on the seed and its place in the table alone, as
/// in a summary; but few rows with gaps between them are dealt as though they had none.
class Folds {
 public:
  Folds(const Design& design, const Options& options, const Job& job);
  Folds(Units units, const Options& options, const Job& job);

  int count() const { return count_; }
  int repeats() const { return repeats_; }
  bool cover_all_rows() const { return !one_at_a_time_ || count_ == units_.count(); }
  /// Each row's fold in one repeat. A row that is never left out has -1. The rows of a digested
  /// design are its parts.
  std::vector<int> deal(int repeat) const;

 private:
  std::vector<int> deal_by_place(int repeat) const;

  Units units_;
  bool one_at_a_time_ = false;
  bool is_digested_ = false;
  int count_ = 0;
  int repeats_ = 0;
  int seed_ = 0;
};

/// Throws unless every fold of `design` will leave both classes of a binary response to fit.
void require_both_classes_in_folds(const Design& design, const Job& job);

}  // namespace varsieve
