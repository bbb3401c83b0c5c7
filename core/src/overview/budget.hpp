#pragma once

#include "data/design.hpp"
#include "varsieve/report.hpp"

namespace varsieve {

/// How much resampling a report can afford.
struct Resamples {
  /// `cv`, `loo` or `holdout`.
  std::string kind;
  int folds = 10;
  int repeats = 1;
  /// The resamples that show stability. Zero if there is no room for enough of them.
  int redraws = 0;
  /// Set if those are subsamples, and not the bootstrap's: the share of the rows that each lacks.
  std::optional<double> left_out = {};
  /// For each resample. One that is far harder than the table itself must not hold up the report.
  double proof_work = 0;
};

/// Work is estimated from the shape of the data and from what the search counted, and never timed,
/// so that a report repeats.
Resamples plan_resamples(const Design& design, const Selection& selection,
                         const ReportOptions& options);

}  // namespace varsieve
