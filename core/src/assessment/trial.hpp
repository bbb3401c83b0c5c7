#pragma once

#include <map>
#include <string>
#include <vector>

#include "assessment/choice_tally.hpp"
#include "assessment/error_tally.hpp"
#include "assessment/rerun.hpp"

namespace varsieve {

/// All that the resamples showed of one procedure, or of the baseline.
struct Standing {
  std::vector<ErrorTally> errors;
  ChoiceTally choices = {};
  int unfitted = 0;
  std::string first_obstacle = {};
  /// Held-out rows with a level that the fit had not seen.
  int unseen = 0;
};

/// Runs every procedure on all rows and on every resample. Resamples run side by side, and are
/// tallied in order, so the threads change nothing.
class Trial {
 public:
  Trial(const std::vector<Procedure>& procedures, const Truth& truth);

  /// If the job stops, resamples that are not finished are left out.
  void run(const Resampling& resampling, Job& job);

  /// From all rows, for each procedure.
  const std::vector<FittedModel>& fits() const { return fits_; }
  /// The baseline's is last.
  const std::vector<Standing>& standings() const { return standings_; }
  int folds() const { return folds_; }
  int finished() const { return finished_; }
  /// Resamples whose held-out rows are all of one class.
  int one_class() const { return one_class_; }
  std::size_t rows_scored() const { return std::ranges::count(scored_, 1); }

 private:
  /// A round, with the training rows of each design.
  struct Prepared {
    Round round;
    std::map<const Design*, TrainingRows> training;
  };
  struct Task {
    std::shared_ptr<const Prepared> prepared;
    int fold;
  };
  struct Attempt {
    Rerun rerun;
    /// For the held-out rows and, in the bootstrap, for all.
    std::vector<double> held = {};
    std::vector<double> all = {};
    int unseen = 0;
  };

  std::shared_ptr<const Prepared> prepare(Round round, Job& job) const;
  void fit_all_rows(const Prepared& prepared, Job& job);
  std::vector<Attempt> attempt(const Task& task, Job& job) const;
  void tally(const Task& task, const std::vector<Attempt>& attempts);
  void run_batch(const std::vector<Task>& tasks, int planned, Job& job);

  const std::vector<Procedure>& procedures_;
  const Truth& truth_;
  Baseline baseline_;
  std::vector<FittedModel> fits_;
  std::vector<Standing> standings_;
  std::vector<char> scored_;
  int folds_ = 0;
  int finished_ = 0;
  int one_class_ = 0;
};

}  // namespace varsieve
