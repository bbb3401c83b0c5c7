#pragma once

#include <optional>
#include <string>
#include <vector>

#include "tuning/folds.hpp"
#include "varsieve/assess.hpp"

namespace varsieve {

/// One repeat of a resampling. Rows are places among those of the design.
struct Round {
  /// For each of its resamples, the rows that are held out.
  std::vector<std::vector<int>> held;
  /// The resample that holds each row out. A row that none does has their number.
  std::vector<int> fold_of_row;
  /// For the bootstrap, how often each row is drawn. Otherwise empty.
  std::vector<int> copies = {};

  int size() const { return static_cast<int>(held.size()); }
  /// How often one resample fits each row.
  std::vector<int> counts(int fold) const;
};

/// Throws `InputError` if an option has no effect on the chosen resampling.
void check_resampling(const AssessmentOptions& options, bool has_test, OptionStyle style);

/// Which rows each resample fits and holds out. A round depends on the seed and its index alone.
class Resampling {
 public:
  Resampling(const Design& design, const Dataset& data, const AssessmentOptions& options, Job& job);

  const Units& units() const { return units_; }
  int repeats() const { return repeats_; }
  Round round(int repeat) const;

 private:
  std::vector<int> hold_out(int repeat) const;
  std::vector<int> draw(int repeat) const;

  const AssessmentOptions& options_;
  Units units_;
  int repeats_;
  std::optional<Folds> folds_;
  /// The user's own folds or draws, for each repeat.
  std::vector<std::vector<int>> given_;
};

/// Whether there are so many columns that a large model gains much from fitting the copies of a
/// bootstrap's rows, and may even fit them all.
inline bool bootstrap_overfits(const Design& design) {
  return design.columns() > design.rows() / 4;
}

}  // namespace varsieve
