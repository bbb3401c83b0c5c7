#include "experiments/designs/search.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "base/text.hpp"
#include "experiments/designs/balanced.hpp"
#include "experiments/designs/bounds.hpp"
#include "experiments/designs/hadamard.hpp"
#include "experiments/designs/information.hpp"
#include "varsieve/error.hpp"

namespace varsieve {
namespace {

/// Up to here the full factorial is so small that k-exchange finds better designs for its time.
constexpr int most_factors_for_exchange = 7;
/// Cells of the model matrix of the candidates (512 MiB).
constexpr double most_candidate_cells = 0x1p26;

/// As many as take about a twentieth of a second, given the multiplications in one. The clock plays
/// no part, so that a design depends only on its seed.
int count_starts(const DesignRequest& request, double work_per_start) {
  constexpr double budget = 4e8;
  if (request.quick) return 1;
  return request.starts.value_or(static_cast<int>(std::clamp(budget / work_per_start, 4.0, 200.0)));
}

using Start = std::function<Attempt(int index, Stream& stream)>;

/// Ties go to the earliest start. Starts go on past their number while none has found a design.
void run_starts(FoundDesign& found, int count, int seed, const Start& start, Job& job) {
  constexpr int starts_per_round = 16;
  constexpr int most_failures = 1000;
  const auto is_over = [&] { return found.score >= found.bound - log_det_tolerance; };
  while (found.starts < (std::isinf(found.score) ? most_failures : count) && !is_over()) {
    // The first goes alone, since it often reaches the bound.
    const int round = found.starts == 0 ? 1 : std::clamp(count - found.starts, 1, starts_per_round);
    std::vector<Attempt> attempts(round);
    parallel_for(round, job, [&](std::size_t i) {
      const std::uint64_t index = found.starts + i;
      if (index > 0 && job.should_stop()) return;
      Stream stream(Stream::Use::search, {std::uint64_t(seed), index});
      attempts[i] = start(static_cast<int>(index), stream);
      job.report([&] { return Progress{1.0 * index / count, "searching for a design"}; });
    });
    for (Attempt& attempt : attempts) {
      if (attempt.score > found.score + log_det_tolerance) {
        static_cast<Attempt&>(found) = attempt;
        found.starts_at_best = 0;
      }
      if (attempt.score > found.score - log_det_tolerance) ++found.starts_at_best;
      if (!job.should_stop() || !std::isinf(attempt.score)) ++found.starts;
    }
    if (job.should_stop()) break;
  }
  if (!std::isinf(found.score)) return;
  if (job.should_stop()) job.give_up("a design was found");
  throw InputError("Found no design in which every effect can be estimated. Allow more runs.");
}

/// Past half as many factors as runs, a regular fraction makes main effects the same as
/// interactions, where most Plackett-Burman designs only correlate them.
bool construct_orthogonal(FoundDesign& found, const EffectModel& model, int runs) {
  if (model.parameters() > runs) return false;
  const int regular_runs = 1 << std::countr_zero(unsigned(runs));
  const bool suits_fraction = regular_runs == runs
                                  ? runs <= 16 || 2 * model.factors <= runs
                                  : model.factors <= std::countr_zero(unsigned(runs));
  if (!model.has_interactions() && !suits_fraction) {
    if (std::optional<Matrix> levels = plackett_burman(runs)) {
      found.levels = *std::move(levels);
      found.levels.shrink(runs, model.factors);
      found.algorithm = "plackett_burman";
      return true;
    }
  }
  found.fraction = find_fraction(model, runs);
  if (!found.fraction) return false;
  found.levels = found.fraction->levels(runs);
  found.algorithm = found.fraction->resolution() ? "fraction" : "full_factorial";
  return true;
}

CandidateRuns list_candidates(const DesignRequest& request, const Job& job) {
  const EffectModel& model = request.model;
  const bool given = request.candidates.rows() > 0;
  const double count = given ? request.candidates.rows() : std::ldexp(1.0, model.factors);
  if (count * model.parameters() > most_candidate_cells) {
    throw InputError(concat("k-exchange cannot hold ", count, " candidate runs for ",
                            model.parameters(), " parameters. Give fewer, or none with ",
                            job.option("algorithm", "coordinate"), "."));
  }
  if (request.distinct && count < request.runs) {
    throw InputError(concat(count, " candidates cannot make ", request.runs,
                            " distinct runs. Ask for fewer runs, or allow repeats."));
  }
  Fraction factorial;
  for (int j = 0; !given && j < model.factors; ++j) factorial.generators.push_back(1U << j);
  const Matrix levels = given ? request.candidates : factorial.levels(static_cast<int>(count));
  return {levels, model.columns(levels), request.distinct,
          request.exchange_size.value_or(request.runs)};
}

void search_by_runs(FoundDesign& found, const DesignRequest& request,
                    const ExchangeProblem& problem, Job& job) {
  const CandidateRuns candidates = list_candidates(request, job);
  const int patience = request.quick ? 2 : 20;
  const double parameters = request.model.parameters();
  const double visit = parameters * (parameters + candidates.levels.rows()) + 1000;
  const int starts = count_starts(request, 2.5 * patience * request.runs * visit);
  const auto start = [&](int /*index*/, Stream& stream) {
    return exchange_runs(problem, candidates, patience, stream, job);
  };
  found.algorithm = "exchange";
  run_starts(found, starts, request.seed, start, job);
}

void search_by_coordinates(FoundDesign& found, const DesignRequest& request,
                           const ExchangeProblem& problem, Job& job) {
  const int patience = request.quick ? 10 : 200;
  const double parameters = request.model.parameters();
  const double cells = 1.0 * request.runs * request.model.factors;
  const double partners = request.model.has_interactions() ? request.model.factors : 0;
  const double move = 3 * parameters * parameters + cells * (2 * partners + 12) + 8000;
  const int starts = count_starts(request, (cells / 4 + patience) * move);
  const auto start = [&](int /*index*/, Stream& stream) {
    return exchange_coordinates(problem, patience, stream, job);
  };
  found.algorithm = "coordinate";
  run_starts(found, starts, request.seed, start, job);
}

}  // namespace

FoundDesign find_design(const DesignRequest& request, Job& job) {
  const EffectModel& model = request.model;
  const int parameters = model.parameters();
  const int total = request.runs + request.existing.rows();
  Matrix prior(parameters, parameters);
  for (int j = 1; j < parameters; ++j) prior(j, j) = request.precision;
  if (request.existing.rows() > 0) prior = information_of(prior, model.columns(request.existing));

  FoundDesign found;
  found.bound = request.precision > 0 ? bayesian_log_det_bound(total, parameters, request.precision)
                                      : log_det_bound(total, parameters);
  const bool needs_list =
      request.candidates.rows() > 0 || request.exchange_size || request.distinct;
  const bool is_automatic = request.algorithm == "auto";
  const bool may_construct = is_automatic && !needs_list && request.existing.rows() == 0;
  if (may_construct || request.algorithm == "orthogonal") {
    if (construct_orthogonal(found, model, request.runs)) {
      found.score = log_det_of(information_of(prior, model.columns(found.levels)));
      return found;
    }
    if (!is_automatic) {
      throw InputError(concat("No orthogonal design of ", request.runs,
                              " runs is known for this model. Main effects need a multiple of four "
                              "above their number, and interactions a large enough power of two."));
    }
  }
  const ExchangeProblem problem{model, request.runs, prior, found.bound};
  const bool by_runs = is_automatic ? needs_list || model.factors <= most_factors_for_exchange
                                    : request.algorithm == "exchange";
  (by_runs ? search_by_runs : search_by_coordinates)(found, request, problem, job);
  found.score = log_det_of(information_of(prior, model.columns(found.levels)));
  return found;
}

FoundDesign find_balanced_design(const DesignRequest& request, Job& job) {
  constexpr int patience = 200;
  const int runs = request.runs;
  const int factors = request.model.factors;
  const auto start = [&](int index, Stream& stream) {
    return swap_levels(balanced_start(runs, factors, index == 0, stream), patience, stream, job);
  };
  FoundDesign found;
  found.algorithm = "swap";
  found.bound = -es2_bound(runs, factors);
  run_starts(found, count_starts(request, 5.0 * patience * runs * runs * factors), request.seed,
             start, job);
  return found;
}

double d_efficiency_of(const EffectModel& model, const Matrix& levels) {
  const int parameters = model.parameters();
  if (parameters > levels.rows()) return 0;
  const double log_det =
      log_det_of(information_of(Matrix(parameters, parameters), model.columns(levels)));
  const double shortfall = log_det - parameters * std::log(levels.rows());
  return shortfall > -log_det_tolerance ? 1 : std::exp(shortfall / parameters);
}

}  // namespace varsieve
