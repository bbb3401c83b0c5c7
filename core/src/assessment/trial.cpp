#include "assessment/trial.hpp"

#include <algorithm>
#include <atomic>

#include "base/sequence.hpp"
#include "varsieve/error.hpp"

namespace varsieve {

Trial::Trial(const std::vector<Procedure>& procedures, const Truth& truth)
    : procedures_(procedures),
      truth_(truth),
      baseline_(truth),
      standings_(procedures.size() + 1),
      scored_(truth.rows()) {
  for (Standing& standing : standings_) {
    for (const Loss loss : truth.losses()) standing.errors.emplace_back(truth, loss);
  }
}

std::shared_ptr<const Trial::Prepared> Trial::prepare(Round round, Job& job) const {
  auto prepared = std::make_shared<Prepared>();
  prepared->round = std::move(round);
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

std::vector<Trial::Attempt> Trial::attempt(const Task& task, Job& job) const {
  const Round& round = task.prepared->round;
  const std::vector<int>& held = round.held[task.fold];
  const std::vector<int> all = sequence(static_cast<int>(round.copies.size()));
  const Attempt plain{{},
                      baseline_.predict(held.size(), round, task.fold),
                      baseline_.predict(all.size(), round, task.fold)};
  std::vector<Attempt> attempts(standings_.size(), plain);
  // Procedures with the same terms share the encoding of the resample, and its moments.
  std::map<std::pair<const Design*, bool>, std::optional<Design>> designs;
  for (std::size_t p = 0; p < procedures_.size(); ++p) {
    const Design& design = *procedures_[p].design;
    const Options& options = procedures_[p].options;
    const TrainingRows& rows = task.prepared->training.at(&design);
    std::optional<Design>* training = &designs[{&design, true}];
    const bool suits = TrainingRows::suit_moments(design, options);
    if (suits && !*training) *training = rows.summarized(task.fold, job);
    if (!suits || !*training) training = &designs[{&design, false}];
    if (!*training) *training = rows.resampled(task.fold);

    Attempt& own = attempts[p];
    own.rerun = rerun(**training, options, job);
    if (!own.rerun.fitted) continue;
    own.held = predict_rows(*own.rerun.fitted, design, held, own.unseen, job);
    int unseen_again = 0;
    own.all = predict_rows(*own.rerun.fitted, design, all, unseen_again, job);
  }
  return attempts;
}

void Trial::tally(const Task& task, const std::vector<Attempt>& attempts) {
  const Round& round = task.prepared->round;
  const std::vector<int>& held = round.held[task.fold];
  for (std::size_t p = 0; p < attempts.size(); ++p) {
    const Attempt& attempt = attempts[p];
    Standing& standing = standings_[p];
    for (ErrorTally& errors : standing.errors) {
      errors.add_held_out(held, attempt.held);
      if (!round.copies.empty()) errors.add_drawn(round.copies, attempt.all);
    }
    standing.choices.add(attempt.rerun.fitted ? attempt.rerun.fitted->terms : Subset());
    standing.unseen += attempt.unseen;
    if (!attempt.rerun.fitted && standing.unfitted++ == 0)
      standing.first_obstacle = attempt.rerun.obstacle;
  }
  for (const int row : held) scored_[row] = 1;
  const auto is_like_first = [&](int row) { return truth_.values[row] == truth_.values[held[0]]; };
  if (truth_.binary && std::ranges::all_of(held, is_like_first)) ++one_class_;
  ++finished_;
}

void Trial::run_batch(const std::vector<Task>& tasks, int planned, Job& job) {
  std::vector<std::vector<Attempt>> results(tasks.size());
  std::atomic<int> done = finished_;
  parallel_for(tasks.size(), job.threads(), [&](std::size_t i) {
    Job part = job.part();
    try {
      if (!job.should_stop()) results[i] = attempt(tasks[i], part);
    } catch (const Interrupted&) {  // NOLINT(bugprone-empty-catch): the finished ones still count.
    }
    if (job.should_stop()) results[i].clear();
    const double share = static_cast<double>(++done) / planned;
    job.report([&] { return Progress{share, "resampling"}; });
  });
  for (std::size_t i = 0; i < tasks.size(); ++i) {
    if (!results[i].empty()) tally(tasks[i], results[i]);
  }
}

void Trial::run(const Resampling& resampling, Job& job) {
  // A batch holds its predictions and moments until it is tallied.
  constexpr double cells_per_batch = 1 << 23;
  constexpr std::size_t most_tasks = 1024;
  std::vector<Task> tasks;
  double cells = 0;
  for (int repeat = 0; repeat < resampling.repeats() && (repeat == 0 || !job.should_stop());
       ++repeat) {
    const std::shared_ptr<const Prepared> prepared = prepare(resampling.round(repeat), job);
    if (repeat == 0) fit_all_rows(*prepared, job);
    folds_ = std::max(folds_, prepared->round.size());
    cells += static_cast<double>(truth_.values.size() * (2 * standings_.size() + 2));
    for (const auto& [design, rows] : prepared->training) cells += rows.cells();
    for (int fold = 0; fold < prepared->round.size(); ++fold) {
      tasks.push_back({prepared, fold});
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
