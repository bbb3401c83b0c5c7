#include "varsieve/simulate.hpp"

#include <algorithm>
#include <chrono>

#include "base/sequence.hpp"
#include "base/text.hpp"
#include "experiments/designs/search.hpp"
#include "experiments/study/contest.hpp"
#include "experiments/study/ledger.hpp"
#include "experiments/study/scenarios.hpp"
#include "varsieve/error.hpp"

namespace varsieve {
namespace {

std::vector<Entrant> list_entrants(std::vector<std::string> methods, const Options& shared) {
  if (methods.empty()) methods = {"stepwise", "lasso", "group"};
  std::vector<Entrant> entrants;
  for (const std::string& method : methods) {
    Entrant entrant(method, shared);
    if (std::ranges::count(entrants, entrant.name, &Entrant::name) == 0)
      entrants.push_back(std::move(entrant));
  }
  return entrants;
}

class StudyRunner {
 public:
  StudyRunner(const StudyOptions& options, const StudyInputs& inputs, Job& job)
      : options_(options),
        inputs_(inputs),
        job_(job),
        shared_{.criterion = options.criterion,
                .preset = options.preset,
                .heredity = options.heredity,
                .max_size = options.max_size,
                .seed = options.seed},
        entrants_(list_entrants(options.method, shared_)),
        scenarios_(options, inputs.design, job),
        ledger_(options, scenarios_.own_design()),
        elsewhere_(ledger_),
        second_stages_(options.seed) {
    for (const Value& saved : inputs.saved) ledger_.absorb(saved);
    for (const Value& saved : inputs.elsewhere) elsewhere_.absorb(saved);
  }

  Study run() {
    Study study{scenarios_.list(), !options_.main_effects_only};
    try {
      for (const Study::Scenario& scenario : study.scenarios) run_scenario(scenario);
    } catch (const std::runtime_error&) {
      // Work that a stop cuts short may throw, but the replicates before it still count.
      if (!job_.should_stop()) {
        save();
        throw;
      }
    }
    save();
    for (Study::Scenario& scenario : study.scenarios) {
      study.finished = study.finished && missing_from(tallies_of(scenario)).empty();
      for (const Entrant& entrant : entrants_in(scenario))
        scenario.outcomes.push_back(ledger_.tally(scenario, entrant.name).outcome(entrant.name));
    }
    return study;
  }

 private:
  using Clock = std::chrono::steady_clock;
  struct Account {
    Tally* own;
    const Tally* elsewhere;

    bool has(int replicate) const { return own->has(replicate) || elsewhere->has(replicate); }
  };
  using Tallies = std::vector<Account>;

  std::vector<Entrant> entrants_in(const Study::Scenario& scenario) const {
    std::vector<Entrant> entrants = entrants_;
    std::erase_if(entrants,
                  [&](const Entrant& one) { return scenario.factors > one.most_factors; });
    return entrants;
  }

  Tallies tallies_of(const Study::Scenario& scenario) {
    Tallies tallies;
    for (const Entrant& entrant : entrants_in(scenario))
      tallies.push_back(
          {&ledger_.tally(scenario, entrant.name), &elsewhere_.tally(scenario, entrant.name)});
    return tallies;
  }

  /// The replicates asked for that some method lacks.
  std::vector<int> missing_from(const Tallies& tallies) const {
    std::vector<int> replicates = sequence(options_.replicates, options_.first_replicate - 1);
    std::erase_if(replicates, [&](int replicate) {
      return std::ranges::all_of(tallies,
                                 [&](const Account& tally) { return tally.has(replicate); });
    });
    return replicates;
  }

  /// Neighbouring scenarios often share it.
  Matrix one_stage_design(const World& world, int runs) {
    if (scenarios_.own_design().rows() > 0) return scenarios_.own_design();
    if (design_.rows() != runs || design_.cols() != world.model.factors)
      design_ =
          find_design({world.model, runs, options_.seed, 1 / usual_prior_variance}, job_).levels;
    return design_;
  }

  void run_scenario(const Study::Scenario& scenario) {
    ++scenarios_begun_;
    const Tallies tallies = tallies_of(scenario);
    const std::vector<int> missing = missing_from(tallies);
    if (missing.empty() || job_.should_stop()) return;
    const World world = scenarios_.world_of(scenario);
    const Contest contest(
        world, entrants_in(scenario), shared_,
        [&] { return one_stage_design(world, scenario.runs); }, job_);
    std::atomic<int> begun = 0;
    const auto between = [&] {
      if (job_.should_stop()) return;  // Asking lets an interrupt reach the other threads.
      job_.report([&] {
        const double done = scenarios_begun_ - 1 + 1.0 * begun / std::ssize(missing);
        return Progress{done / std::ssize(scenarios_.list()),
                        concat(scenario.factors, " factors, rate ", scenario.active_rate)};
      });
      constexpr std::chrono::seconds between_saves{2};
      if (Clock::now() - last_save_ >= between_saves) save();
    };
    const auto task = [&](std::size_t i) {
      ++begun;
      if (!job_.should_stop()) run_replicate(contest, world, missing[i], tallies);
    };
    parallel_for(missing.size(), job_.threads(), task, between);
  }

  /// Counts for every method or, if it is cut short, for none.
  void run_replicate(const Contest& contest, const World& world, int replicate,
                     const Tallies& tallies) {
    std::unique_lock lock(mutex_);
    std::vector<int> wanted = sequence(static_cast<int>(tallies.size()));
    std::erase_if(wanted, [&](int entrant) { return tallies[entrant].has(replicate); });
    lock.unlock();
    const TrueEffects truth = world.draw(replicate);
    std::vector<Conclusion> conclusions;
    for (const int entrant : wanted) {
      Job part = job_.part();
      conclusions.push_back(contest.run(entrant, truth, replicate, second_stages_, part));
    }
    if (job_.stop_reason() != Stop::finished) return;
    lock.lock();
    for (std::size_t i = 0; i < wanted.size(); ++i)
      tallies[wanted[i]].own->add(replicate, world, truth, conclusions[i]);
  }

  void save() {
    if (!inputs_.checkpoint) return;
    std::unique_lock lock(mutex_);
    const Value state = ledger_.to_value();
    lock.unlock();
    inputs_.checkpoint(state);
    last_save_ = Clock::now();
  }

  const StudyOptions& options_;
  const StudyInputs& inputs_;
  Job& job_;
  Options shared_;
  std::vector<Entrant> entrants_;
  Scenarios scenarios_;
  /// Guards the tallies of the ledger.
  std::mutex mutex_;
  Ledger ledger_;
  Ledger elsewhere_;
  SecondStages second_stages_;
  Matrix design_;
  int scenarios_begun_ = 0;
  Clock::time_point last_save_ = Clock::now();
};

void note_study(const Study& study, const StudyOptions& options, Job& job) {
  if (!study.finished)
    job.note("unfinished", "The study was cut short. Each line covers the replicates finished.");
  const auto has_more = [&](const Study::Scenario& scenario) {
    return std::ranges::any_of(scenario.outcomes, [&](const Study::Outcome& outcome) {
      return outcome.replicates > options.replicates;
    });
  };
  if (std::ranges::any_of(study.scenarios, has_more))
    job.note("more_replicates",
             "The results cover all saved replicates, not only those asked for.");
  if (options.effect.empty() && options.replicates > 0) {
    job.note("empty_truth",
             "A replicate with no active effect counts as a sensitivity of 1, "
             "which flatters every method when few effects are expected.");
  }
}

}  // namespace

Study simulate(const StudyOptions& given, const StudyInputs& inputs, const Context& context) {
  StudyOptions options = given;
  OptionSet(options).check(context.option_style);
  if (options.first_replicate - 1 + options.replicates > limits::replicates)
    throw InputError(concat("Replicates are numbered up to ", limits::replicates, " at most."));
  options.first_replicate += static_cast<int>(inputs.shard.first(given.replicates));
  options.replicates =
      static_cast<int>(inputs.shard.end(given.replicates) - inputs.shard.first(given.replicates));
  Job job(context, options.threads, options.time_limit);
  Study study = StudyRunner(options, inputs, job).run();
  note_study(study, options, job);
  study.notes = job.notes();
  return study;
}

}  // namespace varsieve
