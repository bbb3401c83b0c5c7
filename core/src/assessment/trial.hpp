#pragma once

#include <map>
#include <string>
#include <vector>

#include "assessment/baseline.hpp"
#include "assessment/choice_tally.hpp"
#include "assessment/error_tally.hpp"
#include "assessment/saved_reruns.hpp"
#include "assessment/training_rows.hpp"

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
  /// Resamples that `saved` has, unless it is null, are not fitted again.
  Trial(const std::vector<Procedure>& procedures, const Truth& truth, SavedReruns* saved);

  /// If the job stops, resamples that are not finished are left out.
  void run(const Resampling& resampling, Job& job);
  /// Only fits the resamples of one shard, and adds them to those saved.
  void run_shard(const Resampling& resampling, Shard shard, Job& job);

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
    /// Counted through all the repeats.
    std::int64_t number;
  };
  /// What came of a task. The baseline's rerun is last, and has no fit.
  struct Attempt {
    const Task* task = nullptr;
    std::vector<Rerun> reruns = {};
    std::vector<double> baseline = {};
    /// In the bootstrap, what each predicts for all rows.
    std::vector<std::vector<double>> drawn = {};
  };

  std::shared_ptr<const Prepared> prepare(Round round, bool for_fitting, Job& job) const;
  void fit_all_rows(const Prepared& prepared, Job& job);
  bool is_wanted(std::int64_t number) const;
  const std::vector<Rerun>* saved_reruns(std::int64_t number) const;
  std::vector<Rerun> fit(const Task& task, Job& job) const;
  Attempt attempt(const Task& task, Job& job) const;
  std::vector<double> predict(const Attempt& attempt, std::size_t standing,
                              std::span<const int> rows, int& unseen, Job& job) const;
  void score_rows(std::span<const Attempt> attempts, int first, int end, std::span<int> unseen);
  void score_held_out(std::span<const Attempt> attempts, int threads);
  void tally(const Attempt& attempt);
  void run_batch(const std::vector<Task>& tasks, int planned, Job& job);

  const std::vector<Procedure>& procedures_;
  const Truth& truth_;
  SavedReruns* saved_;
  std::optional<Shard> shard_;
  Baseline baseline_;
  std::vector<FittedModel> fits_;
  std::vector<Standing> standings_;
  std::vector<char> scored_;
  int folds_ = 0;
  int finished_ = 0;
  int one_class_ = 0;
};

}  // namespace varsieve
