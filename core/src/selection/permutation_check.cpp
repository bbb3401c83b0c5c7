#include "selection/permutation_check.hpp"

#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "numeric/distributions.hpp"
#include "selection/refit.hpp"
#include "varsieve/error.hpp"

namespace varsieve {
namespace {

constexpr double share_to_beat = 0.9;
/// Permutations run in batches, so that a verdict that is already certain ends them.
constexpr int permutations_per_batch = 20;

/// Bonferroni's bound on the chance that any subset at all scores as well on Gaussian noise.
double chance_bound(const Design& design, const Choice& choice, Fit base, double score) {
  const Criterion criterion = choice.settings.make_criterion();
  const int kept = static_cast<int>(choice.constraints.kept.size());
  const int spare = design.columns() + 1 - base.df;
  double chance = 0;
  for (int added = 1; added <= std::min(spare, design.observations() - base.df - 1); ++added) {
    const int size = std::min(kept + added, design.response());
    const double loss = criterion.loss_at(score, base.df + added, size);
    if (!(loss > 0) || std::isinf(criterion.score(loss, base.df + added, size))) break;
    const int left = design.observations() - base.df - added;
    const double tail = f_upper_tail((base.loss / loss - 1) * left / added, added, left);
    if (tail > 0) chance += std::exp(log_choose(spare, added) + std::log(tail));
  }
  return chance;
}

/// The response that the kept terms fit, plus their weighted residuals in another order (Freedman
/// and Lane, 1983). With neither, that is the response itself in another order.
class Permuter {
 public:
  Permuter(const Design& design, const LinearFit& base, int seed)
      : design_(design),
        seed_(seed),
        fitted_(linear_predictor(design, base)),
        residuals_(design.read(design.columns())) {
    for (int row = 0; row < design.rows(); ++row)
      residuals_[row] = (residuals_[row] - fitted_[row]) * design.root_weight(row);
  }

  Design permuted(int index) const {
    std::mt19937_64 random = random_for(seed_, index);
    const std::vector<int> order = shuffled(design_.rows(), random);
    std::vector<double> response = fitted_;
    for (int row = 0; row < design_.rows(); ++row)
      response[row] += residuals_[order[row]] / design_.root_weight(row);
    Design design = design_;
    design.replace_response(response);
    return design;
  }

 private:
  const Design& design_;
  int seed_;
  std::vector<double> fitted_;
  std::vector<double> residuals_;
};

}  // namespace

void check_by_permutation(const Design& design, const Options& options,
                          const std::function<double(const Design&, Job&)>& best_score,
                          Choice& choice, Job& job) {
  const int count = options.permutations.value_or(0);
  const Subset kept = choice.constraints.kept;
  if (count == 0 || choice.top[0].terms == kept) return;
  const Criterion criterion = choice.settings.make_criterion();
  const double score = criterion.score(choice.top[0].fit, choice.top[0].size());
  Job finish({}, job.threads());  // Even after a stop, an unchecked model must not be selected.
  const Refit refit(design, kept, {}, finish);
  const Fit base = refit.quality(kept);
  constexpr double negligible_chance = 1e-6;
  if (chance_bound(design, choice, base, score) < negligible_chance) return;

  if (!design.has_cells()) {
    throw RowsNeeded(
        concat("The best model may be chance, and the check by permutation needs the "
               "rows themselves; ",
               job.option("permutations", "0"), " leaves it out."));
  }
  const Permuter permuter(design, refit.fit(kept), options.seed);
  const double allowed = (1 - share_to_beat) * (count + 1) - 1;
  int runs = 0;
  std::atomic<int> as_good = 0;
  for (; runs < count && as_good <= allowed + 1e-9 && !job.should_stop();
       runs = std::min(count, runs + permutations_per_batch)) {
    parallel_for(std::min(permutations_per_batch, count - runs), job, [&](std::size_t i) {
      Job part = job.part();
      if (best_score(permuter.permuted(runs + static_cast<int>(i)), part) <= score + 1e-8)
        ++as_good;
    });
    job.report([&] {
      return Progress{static_cast<double>(runs) / count, "permuting the response"};
    });
  }
  const std::string tally = concat("A model as good turned up in ", as_good.load(), " of ", runs,
                                   " reruns on permuted responses");
  if (as_good <= allowed + 1e-9 && !job.should_stop())
    return job.note("permutations", tally + ", so this one is unlikely to be chance.");
  job.note("not_beyond_chance",
           job.should_stop()
               ? "The reruns on permuted responses were cut short, so the best model is shown only "
                 "as a rival."
               : tally + ", so the best model may be chance, and is shown only as a rival.");
  std::erase_if(choice.top, [&](const Proposal& model) { return model.terms == kept; });
  choice.top.insert(choice.top.begin(), Proposal{{kept, base}});
  choice.top.resize(std::min<std::size_t>(choice.top.size(), std::max(options.top, 2)));
}

}  // namespace varsieve
