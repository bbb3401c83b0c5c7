#include "assessment/trial.hpp"

#include <algorithm>
#include <atomic>

#include "base/sequence.hpp"
#include "varsieve/error.hpp"

namespace varsieve {

Trial::Trial(const std::vector<Procedure>& procedures, const Truth& truth, SavedReruns* saved)
    : procedures_(procedures),
      truth_(truth),
      saved_(saved),
      baseline_(truth),
      standings_(procedures.size() + 1),
      scored_(truth.rows()) {
  for (Standing& standing : standings_) {
    for (const Loss loss : truth.losses()) standing.errors.emplace_back(truth, loss);
  }
}

std::shared_ptr<const Trial::Prepared> Trial::prepare(Round round, bool for_fitting,
                                                      Job& job) const {
  auto prepared = std::make_shared<Prepared>();
  prepared->round = std::move(round);
  if (!for_fitting) return prepared;
  for (const Procedure& procedure : procedures_) {
    const Design& design = *procedure.design;
    const bool wants_moments = std::ranges::any_of(procedures_, [&](const Procedure& other) {
      return other.design == procedure.design && TrainingRows::suit_moments(design, other.options);
    });
    prepared->training.try_emplace(&design, design, prepared->round, wants_moments, job);
  }
  return prepared;
}

void Trial::fit_all_rows(const Prepared& prepared, Job& job) {
  for (const Procedure& procedure : procedures_) {
    const Design& design = *procedure.design;
    const std::optional<Design> summary = TrainingRows::suit_moments(design, procedure.options)
                                              ? prepared.training.at(&design).summarized(-1, job)
                                              : std::nullopt;
    fits_.push_back(fit_procedure(summary ? *summary : design, procedure.options, job));
  }
}

const std::vector<Rerun>* Trial::saved_reruns(std::int64_t number) const {
  return saved_ != nullptr ? saved_->find(number) : nullptr;
}

bool Trial::is_wanted(std::int64_t number) const {
  return !shard_ ||
         (number % shard_->count == shard_->number - 1 && saved_reruns(number) == nullptr);
}

std::vector<Rerun> Trial::fit(const Task& task, Job& job) const {
  if (const std::vector<Rerun>* saved = saved_reruns(task.number)) return *saved;
  std::vector<Rerun> reruns;
  // Procedures with the same terms share the encoding of the resample, and its moments.
  std::map<std::pair<const Design*, bool>, std::optional<Design>> designs;
  for (const Procedure& procedure : procedures_) {
    const Design& design = *procedure.design;
    const Options& options = procedure.options;
    const TrainingRows& rows = task.prepared->training.at(&design);
    std::optional<Design>* training = &designs[{&design, true}];
    const bool suits = TrainingRows::suit_moments(design, options);
    if (suits && !*training) *training = rows.summarized(task.fold, job);
    if (!suits || !*training) training = &designs[{&design, false}];
    if (!*training) *training = rows.resampled(task.fold);
    reruns.push_back(rerun(**training, options, job));
  }
  return reruns;
}

Trial::Attempt Trial::attempt(const Task& task, Job& job) const {
  Attempt attempt{&task, fit(task, job)};
  if (shard_) return attempt;
  const Round& round = task.prepared->round;
  attempt.reruns.emplace_back();
  attempt.baseline = baseline_.levels(round, task.fold);
  const std::vector<int> all = sequence(static_cast<int>(round.copies.size()));
  int unseen = 0;
  for (std::size_t p = 0; p < standings_.size() && !all.empty(); ++p)
    attempt.drawn.push_back(predict(attempt, p, all, unseen, job));
  return attempt;
}

std::vector<double> Trial::predict(const Attempt& attempt, std::size_t standing,
                                   std::span<const int> rows, int& unseen, Job& job) const {
  const std::optional<FittedModel>& fitted = attempt.reruns[standing].fitted;
  return fitted ? predict_rows(*fitted, *procedures_[standing].design, rows, unseen, job)
                : Baseline::for_rows(attempt.baseline, rows.size());
}

/// Scores those of the rows from `first` to `end` that each attempt held out.
void Trial::score_rows(std::span<const Attempt> attempts, int first, int end,
                       std::span<int> unseen) {
  Job finish({}, 1);  // What is finished counts even after an interrupt.
  for (const Attempt& attempt : attempts) {
    const std::vector<int>& held = attempt.task->prepared->round.held[attempt.task->fold];
    const std::span<const int> rows(std::ranges::lower_bound(held, first),
                                    std::ranges::lower_bound(held, end));
    for (std::size_t p = 0; p < standings_.size() && !rows.empty(); ++p) {
      const std::vector<double> predictions = predict(attempt, p, rows, unseen[p], finish);
      for (ErrorTally& errors : standings_[p].errors) errors.add_held_out(rows, predictions);
    }
    for (const int row : rows) scored_[row] = 1;
  }
}

/// A fold's rows are scattered over the table, so all folds score one stretch of it while that is
/// in cache. The AUC needs a fold whole.
void Trial::score_held_out(std::span<const Attempt> attempts, int threads) {
  const int rows = truth_.rows();
  const int stretch = truth_.binary ? rows : 4096;
  std::vector unseen((rows - 1) / stretch + 1, std::vector<int>(standings_.size()));
  parallel_for(unseen.size(), threads, [&](std::size_t i) {
    const int first = static_cast<int>(i) * stretch;
    score_rows(attempts, first, first + std::min(stretch, rows - first), unseen[i]);
  });
  for (const std::vector<int>& counts : unseen) {
    for (std::size_t p = 0; p < counts.size(); ++p) standings_[p].unseen += counts[p];
  }
}

void Trial::tally(const Attempt& attempt) {
  const Round& round = attempt.task->prepared->round;
  for (std::size_t p = 0; p < standings_.size(); ++p) {
    const Rerun& rerun = attempt.reruns[p];
    Standing& standing = standings_[p];
    for (ErrorTally& errors : standing.errors) {
      if (!round.copies.empty()) errors.add_drawn(round.copies, attempt.drawn[p]);
    }
    standing.choices.add(rerun.fitted ? rerun.fitted->terms : Subset());
    if (!rerun.fitted && standing.unfitted++ == 0) standing.first_obstacle = rerun.obstacle;
  }
  const std::vector<int>& held = round.held[attempt.task->fold];
  const auto is_like_first = [&](int row) { return truth_.values[row] == truth_.values[held[0]]; };
  if (truth_.binary && std::ranges::all_of(held, is_like_first)) ++one_class_;
  ++finished_;
}

void Trial::run_batch(const std::vector<Task>& tasks, int planned, Job& job) {
  std::vector<Attempt> attempts(tasks.size());
  std::atomic<int> done = finished_;
  parallel_for(tasks.size(), job, [&](std::size_t i) {
    Job part = job.part();
    if (!job.should_stop()) until_interrupted([&] { attempts[i] = attempt(tasks[i], part); });
    if (job.should_stop()) attempts[i] = {};
    const double share = static_cast<double>(++done) / planned;
    job.report([&] { return Progress{share, "resampling"}; });
  });
  std::erase_if(attempts, [](const Attempt& attempt) { return attempt.task == nullptr; });
  if (shard_) {
    for (Attempt& attempt : attempts) saved_->add(attempt.task->number, std::move(attempt.reruns));
    return;
  }
  score_held_out(attempts, job.threads());
  for (const Attempt& attempt : attempts) tally(attempt);
}

void Trial::run_shard(const Resampling& resampling, Shard shard, Job& job) {
  shard_ = shard;
  run(resampling, job);
}

void Trial::run(const Resampling& resampling, Job& job) {
  // A batch holds its predictions and moments until it is tallied.
  constexpr double cells_per_batch = 1 << 23;
  constexpr std::size_t most_tasks = 1024;
  std::vector<Task> tasks;
  double cells = 0;
  std::int64_t next = 0;
  for (int repeat = 0; repeat < resampling.repeats() && (repeat == 0 || !job.should_stop());
       ++repeat) {
    Round round = resampling.round(repeat);
    const std::int64_t first = std::exchange(next, next + round.size());
    const bool fits_all_rows = repeat == 0 && !shard_;
    const bool fits_any = std::ranges::any_of(sequence(round.size()), [&](int fold) {
      return is_wanted(first + fold) && saved_reruns(first + fold) == nullptr;
    });
    const auto prepared = prepare(std::move(round), fits_all_rows || fits_any, job);
    if (fits_all_rows) fit_all_rows(*prepared, job);
    folds_ = std::max(folds_, prepared->round.size());
    cells += static_cast<double>(truth_.values.size() * (2 * standings_.size() + 2));
    for (const auto& [design, rows] : prepared->training) cells += rows.cells();
    for (int fold = 0; fold < prepared->round.size(); ++fold) {
      if (is_wanted(first + fold)) tasks.push_back({prepared, fold, first + fold});
      const bool ends_round = fold + 1 == prepared->round.size();
      const bool is_full = cells > cells_per_batch && std::ssize(tasks) >= job.threads();
      if (tasks.size() < most_tasks && !(ends_round && is_full)) continue;
      run_batch(std::exchange(tasks, {}), folds_ * resampling.repeats(), job);
      cells = 0;
    }
  }
  run_batch(tasks, folds_ * resampling.repeats(), job);
}

}  // namespace varsieve
