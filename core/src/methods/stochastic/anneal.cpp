#include <algorithm>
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
  run.descend(run.neighbourhood, 10 * run.landscape.terms());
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
  for (int stage = 0; stage < stages; ++stage) {
    const double temperature = temperature_at(options, first, stage, stages);
    const auto length =
        static_cast<std::int64_t>(lengths[std::min<std::size_t>(stage, lengths.size() - 1)]);
    for (std::int64_t proposal = 0; proposal < length; ++proposal) {
      if (proposal % 256 == 0 && run.job.should_stop()) return;
      const std::vector<int> move = run.neighbourhood.draw(landscape, run.random, pool);
      if (move.empty()) return;
      const double rise = landscape.score_after(move) - landscape.position().score;
      if (rise <= 0 || draw_share(run.random) < std::exp(-rise / temperature)) run.make(move);
    }
    run.mark(landscape.position().score);
  }
}

}  // namespace varsieve
