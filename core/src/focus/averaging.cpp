#include "focus/averaging.hpp"

#include <cmath>

#include "base/text.hpp"
#include "focus/enumeration.hpp"
#include "focus/focus_landscape.hpp"
#include "tuning/folds.hpp"

namespace varsieve::fic {
namespace {

/// Minus twice the logarithm of a model's weight, less the full model's.
class Badness {
 public:
  Badness(const Setting& setting, const FocusOptions& options)
      : setting_(setting),
        by_fic_(options.averaging == "fic"),
        rows_(setting.design.observations()),
        charge_(options.averaging == "aic" ? 2 : std::log(rows_)),
        sharpness_(setting.scorer.most_saved() > 0 ? options.kappa / setting.scorer.most_saved()
                                                   : 0) {}

  /// Exact, except that a logistic model's Wald statistic stands in for its rise in deviance.
  double operator()(const Omission& omission) const {
    if (by_fic_) return sharpness_ * (omission.squared_shift() - 2 * omission.variance_saved);
    const double df = setting_.full.residual_df;
    return (std::isinf(df) ? omission.wald : rows_ * std::log1p(omission.wald / df)) -
           charge_ * omission.columns;
  }

  /// Of a logistic model, with no approximation.
  double refitted(const Scored& model) const {
    if (by_fic_) return model.score;
    const Fit fit = setting_.refit.quality(model.terms);
    return fit.loss - setting_.full.deviance - charge_ * (setting_.design.columns() + 1 - fit.df);
  }

 private:
  const Setting& setting_;
  bool by_fic_;
  double rows_;
  double charge_;
  double sharpness_;
};

/// Sums of weights.
struct Mass {
  double total = 0;
  /// Of the estimate, less the full model's.
  double shift = 0;
  /// For each term, of the models without it.
  std::vector<double> without;

  void add(const Scorer& scorer, const Subset& model, double weight, double own_shift) {
    total += weight;
    shift += weight * own_shift;
    for (const int term : scorer.absent_from(model)) without[term] += weight;
  }
};

/// Of the models whose badness is `cutoff` or more. One whose badness is `origin` has weight 1.
Mass sum_every_model(const Scorer& scorer, const Badness& badness, double origin, double cutoff,
                     Job& job) {
  std::vector<Mass> parts(Enumeration::parts(scorer));
  parallel_for(parts.size(), job.threads(), [&](std::size_t part) {
    if (job.should_stop()) job.give_up("the models were averaged");
    Enumeration enumeration(scorer, part);
    Mass& mass = parts[part];
    mass.total = enumeration.run([&](const Omission& omission) {
      constexpr double negligible = 120;  // Even 2^32 such weights are lost in rounding.
      const double value = badness(omission);
      if (value < cutoff || value > origin + negligible) return 0.0;
      const double weight = std::exp((origin - value) / 2);
      mass.shift += weight * omission.shifts.back();
      return weight;
    });
    mass.without = enumeration.without();
  });
  for (const Mass& part : std::span(parts).subspan(1)) {
    parts[0].total += part.total;
    parts[0].shift += part.shift;
    add_scaled(parts[0].without.data(), 1, part.without.data(), scorer.terms());
  }
  return parts[0];
}

/// A logistic model's estimate and deviance follow from the full model's only roughly, so the
/// heaviest are refitted.
Mass sum_logistic_models(const Setting& setting, const Badness& badness, Job& job) {
  constexpr int most_refits = 4096;
  const Hall heaviest = rank_every_model(setting.scorer, most_refits + 1, badness, job).best;
  const double cutoff = heaviest.ceiling();
  const double full_estimate = setting.target.value(setting.full.coefficients);
  std::vector<std::pair<Scored, double>> refits;
  double origin = cutoff;
  for (const Scored& model : heaviest.models()) {
    if (!(model.score < cutoff)) break;
    if (job.should_stop()) job.give_up("the models were averaged");
    refits.push_back(
        {{badness.refitted(model), model.terms}, setting.estimate(model.terms) - full_estimate});
    origin = std::min(origin, refits.back().first.score);
  }
  Mass mass = sum_every_model(setting.scorer, badness, origin, cutoff, job);
  const double rough = mass.total;
  for (const auto& [model, shift] : refits)
    mass.add(setting.scorer, model.terms, std::exp((origin - model.score) / 2), shift);
  if (rough > 0.005 * mass.total) {
    job.note("approximate_average",
             concat("In the average, models with ", fixed(100 * rough / mass.total, 0),
                    "% of the weight were not refitted, but approximated from the full model."));
  }
  return mass;
}

/// Metropolis sampling: a move flips one term, or two so that models of one size connect.
Mass sample_models(const Scorer& scorer, const Badness& badness, const Subset& start, int seed,
                   Job& job) {
  constexpr double budget = 1e9;
  constexpr int most_passes = 20'000;
  const std::vector<int>& optional = scorer.optional();
  const int count = static_cast<int>(optional.size());
  FocusLandscape landscape(scorer, badness);
  landscape.start_at(start);
  Random random = random_for(seed, 0);
  Mass mass{.without = std::vector<double>(scorer.terms())};
  for (int pass = -20; pass < 200 || (pass < most_passes && landscape.work() < budget); ++pass) {
    if (job.should_stop()) job.give_up("the models were averaged");
    for (const int term : optional) {
      Subset move{term};
      if (draw_below(2, random) == 0) move = toggled(move, optional[draw_below(count, random)]);
      Subset next = landscape.position().terms;
      for (const int flipped : move) next = toggled(std::move(next), flipped);
      if (move.empty() || !scorer.constraints().allows(next)) continue;
      const double rise = landscape.score_after(move) - landscape.position().score;
      if (draw_share(random) < std::exp(-rise / 2)) landscape.make(move);
    }
    if (pass % 64 == 0)
      landscape.start_at(Subset(landscape.position().terms));  // Sweeps gather rounding error.
    if (pass >= 0)
      mass.add(scorer, landscape.position().terms, 1, landscape.omission().shifts.back());
  }
  job.note("sampled_average", concat("The average is over a sample of ", shortest(mass.total),
                                     " models, drawn by their weights."));
  return mass;
}

}  // namespace

ModelAverage average_models(const Setting& setting, const FocusOptions& options, bool enumerates,
                            const Subset& start, Job& job) {
  const Scorer& scorer = setting.scorer;
  const Badness badness(setting, options);
  Mass mass;
  if (!enumerates) {
    mass = sample_models(scorer, badness, start, options.selection.seed, job);
  } else if (setting.design.is_binomial()) {
    mass = sum_logistic_models(setting, badness, job);
  } else {
    const double least = rank_every_model(scorer, 1, badness, job).best.ceiling();
    mass = sum_every_model(scorer, badness, least, -infinity, job);
  }
  ModelAverage average{options.averaging,
                       setting.target.value(setting.full.coefficients) + mass.shift / mass.total,
                       {}};
  if (setting.target.is_probability) average.estimate = std::clamp(average.estimate, 0.0, 1.0);
  for (int term = 0; term < scorer.terms(); ++term)
    average.term_weights.push_back(
        {setting.design.terms()[term].name, std::max(1 - mass.without[term] / mass.total, 0.0)});
  return average;
}

}  // namespace varsieve::fic
