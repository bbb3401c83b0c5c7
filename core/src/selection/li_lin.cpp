// The procedure of Li and Lin (2002) for supersaturated designs: a stepwise screen, then SCAD by
// local quadratic approximation on the terms that pass it, with the penalty chosen by GCV.

#include <algorithm>
#include <cmath>

#include "base/sequence.hpp"
#include "base/text.hpp"
#include "methods/penalized/penalized.hpp"
#include "methods/penalized/penalty.hpp"
#include "model/effect_prior.hpp"
#include "numeric/triangular.hpp"
#include "selection/path_choice.hpp"
#include "selection/refit.hpp"
#include "tuning/path_request.hpp"
#include "varsieve/error.hpp"

namespace varsieve {
namespace {

/// The terms that the screen ends with, in the order in which they entered.
std::vector<int> screen_stepwise(const Design& design, Options options, const Subset& kept,
                                 Job& job) {
  options.method = "stepwise";
  options.criterion = "maic";
  options.preset = "none";
  std::vector<int> terms = kept;
  for (const StepTaken& step : choose_subset({design, {}, job}, options, job).steps) {
    std::erase(terms, step.move.term);
    if (step.move.adds) terms.push_back(step.move.term);
  }
  return terms;
}

int expected_effects(const Design& design, double rate) {
  const auto products =
      static_cast<double>(std::ranges::count_if(design.terms(), &Term::is_product));
  return EffectPrior{rate}.allowance(design.response() - products, products);
}

/// A ridge fit of standard columns: the solution of (G + diag(ridges)) b = X'y.
class RidgeFit {
 public:
  RidgeFit(const WorkingSet& set, std::vector<int> columns, const std::vector<double>& ridges)
      : columns_(std::move(columns)),
        size_(static_cast<int>(columns_.size())),
        gram_(size_, size_) {
    for (int j = 0; j < size_; ++j) {
      for (int i = 0; i < size_; ++i)
        gram_(i, j) = set.products(set.position(columns_[j]))[set.position(columns_[i])];
      values_.push_back(set.cross()[set.position(columns_[j])]);
    }
    factor_ = gram_;
    for (int j = 0; j < size_; ++j) factor_(j, j) += ridges[j];
    if (!cholesky(factor_, 0))
      throw InputError("The screened terms are too nearly dependent for Li and Lin's procedure.");
    const std::vector<double> cross = values_;
    values_ = solve(cross);
    loss_ = std::max(set.predictors().null_loss() - 2 * dot(values_.data(), cross.data(), size_) +
                         spread(values_),
                     0.0);
  }

  const std::vector<int>& columns() const { return columns_; }
  const std::vector<double>& values() const { return values_; }
  double loss() const { return loss_; }

  /// The trace of the hat matrix, with the intercept.
  double effective_df() const {
    double df = 1;
    for (int j = 0; j < size_; ++j) df += solve({gram_.col(j), gram_.col(j) + size_})[j];
    return df;
  }

  /// The sandwich variance of a combination of the coefficients, in units of sigma^2 / n.
  double variance_of(const std::vector<double>& combination) const {
    return spread(solve(combination));
  }

 private:
  std::vector<double> solve(std::vector<double> b) const {
    solve_upper_transposed(factor_, b);
    solve_upper(factor_, b);
    return b;
  }

  double spread(const std::vector<double>& b) const {
    double total = 0;
    for (int j = 0; j < size_; ++j) total += b[j] * dot(gram_.col(j), b.data(), size_);
    return total;
  }

  std::vector<int> columns_;
  int size_;
  Matrix gram_;
  Matrix factor_;
  std::vector<double> values_;
  double loss_;
};

/// From least squares, replaces the penalty by a ridge with its slope until nothing changes.
RidgeFit approximate_locally(const WorkingSet& set, const PathRequest& request,
                             const std::vector<int>& screened, double lambda) {
  constexpr double settled = 1e-10;
  constexpr int most_iterations = 100'000;
  const double a = request.options.concavity.value_or(default_scad_concavity);
  RidgeFit fit(set, screened, std::vector<double>(screened.size()));
  for (int iteration = 0; iteration < most_iterations; ++iteration) {
    std::vector<int> survivors;
    std::vector<double> ridges;
    for (std::size_t j = 0; j < fit.columns().size(); ++j) {
      const double size = std::abs(fit.values()[j]);
      const double level = lambda * request.weights[fit.columns()[j]];
      if (size < request.options.drop_below * level || size == 0) continue;
      survivors.push_back(fit.columns()[j]);
      ridges.push_back(Penalty{level, level, 1 / (a - 1)}.derivative(size) / size);
    }
    const RidgeFit last = std::exchange(fit, RidgeFit(set, survivors, ridges));
    const auto is_settled = [](double now, double then) {
      return std::abs(now - then) <= settled * std::abs(then);
    };
    if (std::equal(fit.values().begin(), fit.values().end(), last.values().begin(),
                   last.values().end(), is_settled))
      break;
  }
  return fit;
}

LinearFit standard_errors(const Design& design, const Standardization& scales,
                          const RidgeFit& fit) {
  const std::size_t size = fit.columns().size();
  const double variance = fit.loss() / static_cast<double>(design.observations() - size);
  LinearFit errors{fit.columns()};
  std::vector<double> means;
  for (std::size_t j = 0; j < size; ++j) {
    std::vector<double> unit(size);
    unit[j] = 1 / scales.deviation(fit.columns()[j]);
    errors.values.push_back(std::sqrt(variance * fit.variance_of(unit)));
    means.push_back(design.mean(fit.columns()[j]) * unit[j]);
  }
  errors.intercept = std::sqrt(variance * (1 + fit.variance_of(means)));
  return errors;
}

}  // namespace

Choice choose_by_li_and_lin(const Design& design, const Options& options, Job& job) {
  if (design.columns() > design.response()) {
    throw InputError(
        "Li and Lin's procedure needs terms of one column, so no factor may have more than two "
        "levels.");
  }
  Choice choice = start_choice(design, options, job);
  std::vector<int> screened = screen_stepwise(design, options, choice.constraints.kept, job);
  const Blocks blocks(design, false);
  const auto predictors = make_predictors(design, blocks, job);
  const Standardization& scales = predictors->standardization();
  WorkingSet set(*predictors);
  set.hold(screened);
  const PathRequest request =
      make_request(design, *predictors, penalty_factors(design, options, job), options);

  const int passed = static_cast<int>(screened.size());
  const int wanted = options.leading.value_or(expected_effects(design, options.active_rate));
  const int leading = std::min(wanted < 0 ? std::max(passed + wanted, 1) : wanted, passed);
  const RidgeFit start(set, {screened.begin(), screened.begin() + leading},
                       std::vector<double>(leading));
  const double standard_error = std::sqrt(start.loss() / (design.observations() - leading - 1));

  std::sort(screened.begin(), screened.end());
  std::vector<double> multipliers = options.multipliers;
  std::sort(multipliers.rbegin(), multipliers.rend());  // Ties go to the larger penalty.
  const Criterion gcv = choice.settings.make_criterion();
  std::vector<RidgeFit> fits;
  std::vector<Proposal> proposals;
  for (const double multiplier : multipliers) {
    const RidgeFit& fit =
        fits.emplace_back(approximate_locally(set, request, screened, multiplier * standard_error));
    const int size = static_cast<int>(fit.columns().size());
    const double rss = scales.rss(fit.loss());
    proposals.push_back({{fit.columns(), {rss, size + 1}},
                         {.lambda = multiplier * standard_error},
                         gcv.value(gcv.score(rss, fit.effective_df(), size))});
  }
  if (const std::optional<int> chosen = rank_by_value(proposals, options, choice)) {
    choice.penalized = scales.restore(fits[*chosen].columns(), fits[*chosen].values());
    choice.standard_errors = standard_errors(design, scales, fits[*chosen]);
    job.note("standard_errors",
             "The standard errors treat the selected terms as given, so tests made from them "
             "overstate the evidence.");
  }
  choice.stop = job.stop_reason();
  return choice;
}

}  // namespace varsieve
