#include "methods/stochastic/campaign.hpp"

#include <algorithm>
#include <cmath>

#include "base/constants.hpp"
#include "base/sequence.hpp"
#include "base/text.hpp"
#include "methods/method.hpp"

namespace varsieve {
namespace {

constexpr int starts_per_round = 4;
/// If this many starts reach one score and none beats it, a better one is hard to find.
constexpr int agreeing_starts = 10;
constexpr int most_starts = 1000;
/// Random starts come from at most this many terms, since each new one costs wide data a pass.
constexpr std::size_t largest_pool = 64;
constexpr int most_terms_without_pool = 400;
/// The trace keeps so many starts, and at most so many points of each.
constexpr int traced_starts = 10;
constexpr std::size_t traced_points = 100;

/// With no settings of the user's to respect, a start ends at a local optimum of flips and swaps.
void polish(Run& run) {
  if (run.options.neighbourhood != "auto" || run.hall.models().empty()) return;
  const Subset best = run.hall.models().begin()->terms;
  if (best != run.landscape.position().terms) run.landscape.start_at(best);
  run.descend(run.neighbourhood);
}

struct Finish {
  std::set<Scored> models = {};
  std::vector<TracePoint> trace = {};
  double scored = 0;
  double work = 0;
};

class Campaigner {
 public:
  Campaigner(const Campaign& campaign, Job& job)
      : campaign_(campaign),
        options_(campaign.options),
        job_(job),
        landscape_(fresh_landscape()),
        outcome_{Hall(options_.top + 4)},
        first_(campaign.first),
        sampler_{sequence(landscape_->terms())} {}

  Campaign::Outcome run() {
    if (options_.preset != "textbook") survey();
    SearchLog& log = outcome_.log;
    do {
      const int count = std::min(campaign_.parallel ? starts_per_round : 1,
                                 options_.starts.value_or(most_starts) - log.starts);
      std::vector<Finish> finishes(count);
      parallel_for(count, job_, [&](std::size_t i) {
        const auto own = campaign_.parallel ? fresh_landscape() : nullptr;
        finishes[i] = run_start(own ? *own : *landscape_, log.starts + static_cast<int>(i));
      });
      for (const Finish& finish : finishes) merge(finish);
      job_.report([&] {
        return Progress{std::min(share_done(), 1.0), count_of(log.starts, "start")};
      });
    } while (share_done() < 1 && !job_.should_stop());
    list_neighbours();
    return std::move(outcome_);
  }

 private:
  std::unique_ptr<Landscape> fresh_landscape() const {
    auto landscape = campaign_.make_landscape();
    landscape->set_constraints(campaign_.constraints);
    return landscape;
  }

  double share_done() const {
    const SearchLog& log = outcome_.log;
    if (options_.starts) return static_cast<double>(log.starts) / *options_.starts;
    return std::max({static_cast<double>(log.starts_at_best) / agreeing_starts,
                     log.work / campaign_.budget, static_cast<double>(log.starts) / most_starts});
  }

  /// Descends from the smallest model, to learn how large a good one is and which terms are
  /// promising.
  void survey() {
    Run run(*landscape_, options_, sampler_, 0, job_);
    landscape_->start_at(first_ ? *first_ : repaired({}, campaign_.constraints, run.random));
    if (!first_) {
      run.descend(Neighbourhood(options_.neighbourhood == "auto" ? "auto" : "flip1"));
      first_ = landscape_->position().terms;
    }
    if (landscape_->terms() > most_terms_without_pool) choose_pool();
    const double size = static_cast<double>(first_->size()) + 2;
    sampler_.chance = std::min(size / static_cast<double>(sampler_.pool.size()), 0.5);
    outcome_.log.models_scored = landscape_->scored();
  }

  void choose_pool() {
    std::set<std::pair<double, int>> best;
    double ceiling = infinity;
    const auto keep = [&](int term, double score) {
      best.emplace(score, term);
      if (best.size() > largest_pool) best.erase(std::prev(best.end()));
      if (best.size() == largest_pool) ceiling = best.rbegin()->first;
    };
    const bool is_full = std::ssize(*first_) == campaign_.constraints.max_size && !first_->empty();
    landscape_->scan(is_full ? std::span(*first_).last(1) : std::span<const int>(),
                     {.only_absent = true}, ceiling, keep);
    sampler_.pool = *first_;
    for (const auto& [score, term] : best) sampler_.pool.push_back(term);
    std::sort(sampler_.pool.begin(), sampler_.pool.end());
  }

  Finish run_start(Landscape& landscape, int index) const {
    const Finish before{.scored = landscape.scored(), .work = landscape.work()};
    Run run(landscape, options_, sampler_, index, job_);
    run.allowance = campaign_.allowance;
    landscape.start_at(index == 0 && first_ ? *first_
                                            : sampler_.draw(campaign_.constraints, run.random));
    run.hall.offer(landscape.position());
    run.mark(landscape.position().score);
    method_named(options_.method).stochastic(run);
    polish(run);
    return {run.hall.models(), std::move(run.trace), landscape.scored() - before.scored,
            landscape.work() - before.work};
  }

  void merge(const Finish& finish) {
    SearchLog& log = outcome_.log;
    const std::set<Scored>& listed = outcome_.hall.models();
    const double record = listed.empty() ? infinity : listed.begin()->score;
    const double score = finish.models.empty() ? infinity : finish.models.begin()->score;
    if (is_below(score, record)) log.starts_at_best = 0;
    if (!is_below(record, score)) ++log.starts_at_best;
    for (const Scored& model : finish.models) outcome_.hall.offer(model);
    const std::size_t stride = finish.trace.size() / traced_points + 1;
    for (std::size_t i = 0; log.starts < traced_starts && i < finish.trace.size(); ++i) {
      if (i % stride == 0 || i + 1 == finish.trace.size()) log.trace.push_back(finish.trace[i]);
    }
    ++log.starts;
    log.models_scored += finish.scored;
    log.work += finish.work;
  }

  /// The nearest rivals are often one move from the best, where no start need have stood. A
  /// neighbour that is better stays out, so that a result is what the settings asked for.
  void list_neighbours() {
    Hall& hall = outcome_.hall;
    if (options_.top == 1 || hall.models().empty() || job_.should_stop()) return;
    const Scored best = *hall.models().begin();
    landscape_->start_at(best.terms);
    double ceiling = hall.ceiling();
    Neighbourhood("auto").scan(
        *landscape_, ceiling,
        [&](std::span<const int> move, double score) {
          if (!is_below(score, best.score)) hall.offer({score, landscape_->model_after(move)});
          ceiling = hall.ceiling();
        },
        job_);
  }

  const Campaign& campaign_;
  const Options& options_;
  Job& job_;
  std::unique_ptr<Landscape> landscape_;
  Campaign::Outcome outcome_;
  std::optional<Subset> first_;
  Sampler sampler_;
};

}  // namespace

Campaign::Outcome Campaign::run(Job& job) const {
  return Campaigner(*this, job).run();
}

void note_obstacle(const Options& options, const Constraints& constraints, int terms, Job& job) {
  std::optional<std::string> reason =
      Neighbourhood(options.neighbourhood).obstacle(constraints, terms);
  if (options.method == "genetic") {
    reason = options.mutation == 0
                 ? std::optional("without mutation no term can return once it is lost")
                 : std::nullopt;
  }
  if (reason)
    job.note("unreachable",
             concat("The search cannot reach every model from a given start: ", *reason, "."));
}

}  // namespace varsieve
