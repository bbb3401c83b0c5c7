#include <algorithm>
#include <array>
#include <cmath>

#include "base/constants.hpp"
#include "methods/stochastic/run.hpp"

namespace varsieve {
namespace {

constexpr int tuned_stages = 20;
/// The tuned geometric schedule ends this much colder than it starts.
constexpr double tuned_cooling = 0.1;

/// The temperature at which the chances of all moves out of a local optimum add up to a few. That
/// suits any scale of scores.
double find_temperature(Run& run) {
  run.descend(run.neighbourhood);
  const double here = run.landscape.position().score;
  std::vector<double> rises;
  const bool fixed_size =
      run.landscape.constraints().min_size == run.landscape.constraints().max_size;
  const double ceiling = infinity;
  Neighbourhood(fixed_size ? "swap" : "flip1")
      .scan(
          run.landscape, ceiling,
          [&](std::span<const int> move, double score) {
            if (is_below(here, score) && holds(run.sampler.pool, move.back()))
              rises.push_back(score - here);
          },
          run.job);
  if (rises.empty()) return 1;
  const double wanted = std::min(4.0, static_cast<double>(rises.size()) / 3);
  double temperature = *std::min_element(rises.begin(), rises.end()) / 20;
  for (double open = 0; open < wanted; temperature *= 1.2) {
    open = 0;
    for (const double rise : rises) open += std::exp(-rise / temperature);
  }
  return temperature;
}

double temperature_at(const Options& options, double first, int stage, int stages) {
  if (options.cooling == "log") return first / std::log(stage + 2.0);
  if (options.cooling == "inverse") return first / (stage + 2.0);
  return first *
         std::pow(options.cooling_rate.value_or(std::pow(tuned_cooling, 1.0 / stages)), stage);
}

/// Once it is cool, a walk refuses almost every proposal. So when refusals have cost as much as a
/// scan, it lists the ways out, and draws which it takes and after how many proposals (Bortz, Kalos
/// and Lebowitz, 1975).
class Annealer {
 public:
  explicit Annealer(Run& run) : run_(run), landscape_(run.landscape), pool_(run.sampler.pool) {}

  /// No warmer than the last stage. It ends early once the run has spent `share` of its allowance.
  void run_stage(double temperature, double proposals, double share) {
    temperature_ = temperature;
    for (int turn = 0; proposals >= 1 && run_.spent() < share; ++turn) {
      if ((turn % 256 == 0 || exits_) && run_.job.should_stop()) return;
      if (!exits_ && run_.neighbourhood.is_automatic() &&
          landscape_.work() - work_at_arrival_ > work_of_scan_)
        list_exits();
      proposals -= exits_ ? leap(proposals) : propose();
    }
  }

 private:
  struct Exit {
    std::array<int, 2> terms;
    std::size_t count;
    double rise;
    /// Of being proposed.
    double chance;
  };

  void take(std::span<const int> move) {
    run_.make(move);
    exits_.reset();
    work_at_arrival_ = landscape_.work();
  }

  double acceptance(double rise) const { return rise <= 0 ? 1 : std::exp(-rise / temperature_); }

  /// These two return the proposals used.
  double propose() {
    const std::vector<int> move = run_.neighbourhood.draw(landscape_, run_.random, pool_);
    if (move.empty()) return infinity;
    const double rise = landscape_.score_after(move) - landscape_.position().score;
    if (rise <= 0 || draw_share(run_.random) < acceptance(rise)) take(move);
    return 1;
  }

  double leap(double most) {
    std::vector<double> totals{0};
    for (const Exit& exit : *exits_)
      totals.push_back(totals.back() + exit.chance * acceptance(exit.rise));
    const double wait = 1 + draw_failures(totals.back(), run_.random);
    if (!(wait <= most)) return infinity;
    const double ticket = draw_share(run_.random) * totals.back();
    const auto place = std::upper_bound(totals.begin() + 1, totals.end() - 1, ticket);
    const Exit exit = (*exits_)[place - totals.begin() - 1];
    take(std::span(exit.terms).first(exit.count));
    return wait;
  }

  void list_exits() {
    constexpr double steepest = 8;  // A move that rises more is taken once in 3,000 proposals.
    const double before = landscape_.work();
    const double here = landscape_.position().score;
    const double ceiling = here + steepest * temperature_;
    exits_.emplace();
    run_.neighbourhood.scan(
        landscape_, ceiling,
        [&](std::span<const int> move, double score) {
          if (!holds(pool_, move.back())) return;
          exits_->push_back(
              {{move.front(), move.back()},
               move.size(),
               score - here,
               run_.neighbourhood.chance(landscape_, move, static_cast<int>(pool_.size()))});
        },
        run_.job);
    work_of_scan_ = landscape_.work() - before;
  }

  Run& run_;
  Landscape& landscape_;
  const std::vector<int>& pool_;
  double temperature_ = 0;
  std::optional<std::vector<Exit>> exits_;
  double work_at_arrival_ = 0;
  double work_of_scan_ = 0;
};

}  // namespace

/// Takes a random move with probability exp(-rise / temperature). Stages count from 1 in the
/// schedules c / log(i + 1) and c / (i + 1).
void anneal(Run& run) {
  Landscape& landscape = run.landscape;
  const Options& options = run.options;
  const double first = options.temperature ? *options.temperature : find_temperature(run);
  std::vector<double> lengths = options.stage_lengths;
  const std::vector<int>& pool = run.sampler.pool;
  if (lengths.empty()) lengths = {12.0 * static_cast<double>(pool.size())};
  const int stages =
      options.stages.value_or(lengths.size() > 1 ? static_cast<int>(lengths.size()) : tuned_stages);
  const bool is_tuned = !options.stages && options.stage_lengths.empty();
  Annealer annealer(run);
  for (int stage = 0; stage < stages && !run.job.should_stop(); ++stage) {
    annealer.run_stage(temperature_at(options, first, stage, stages),
                       lengths[std::min<std::size_t>(stage, lengths.size() - 1)],
                       is_tuned ? (stage + 1.0) / stages : infinity);
    run.mark(landscape.position().score);
  }
}

}  // namespace varsieve
