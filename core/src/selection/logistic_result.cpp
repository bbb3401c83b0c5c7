#include "selection/logistic_result.hpp"

#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "selection/refit.hpp"
#include "tuning/path_request.hpp"

namespace varsieve {
namespace {

/// The rule of thumb of Peduzzi and others (1996).
constexpr int events_per_coefficient = 10;
/// A penalised model with more columns than this is not refitted to look for separation.
constexpr std::size_t most_columns_to_check = 200;

/// The levels of a factor's main effect whose rows are all of one class.
std::vector<std::string> pure_levels(const Design& design, const Term& term) {
  const Frame& frame = design.frame();
  const Variable& factor = frame.variables[term.first];
  std::vector<std::array<bool, 2>> seen(term.is_product() ? 0 : factor.levels.size());
  for (int i = 0; i < design.rows() && !seen.empty(); ++i)
    seen[static_cast<int>(frame.cells[term.first][frame.rows[i]])]
        [static_cast<int>(frame.cells[0][frame.rows[i]])] = true;
  std::vector<std::string> names;
  for (std::size_t level = 0; level < seen.size(); ++level) {
    if (seen[level][0] != seen[level][1])
      names.push_back(concat(factor.column, "=", factor.levels[level]));
  }
  return names;
}

std::vector<std::string> name_separating(const Design& design, const LinearFit& limits) {
  std::vector<int> infinite;
  for (std::size_t j = 0; j < limits.columns.size(); ++j) {
    if (std::isinf(limits.values[j])) infinite.push_back(limits.columns[j]);
  }
  std::vector<std::string> names;
  for (const int t : terms_of(design, infinite)) {
    const std::vector<std::string> levels = pure_levels(design, design.terms()[t]);
    names.insert(names.end(), levels.begin(), levels.end());
    if (levels.empty()) names.push_back(design.terms()[t].name);
  }
  return names;
}

std::string describe_separation(const Design& design, const LogisticEstimate& estimate) {
  std::vector<std::string> names = name_separating(design, estimate.limits);
  std::transform(names.begin(), names.end(), names.begin(), quote);
  const bool complete = estimate.separated_rows == design.rows();
  return concat(
      complete ? "Complete" : "Quasi-complete", " separation: ", in_words(names),
      names.size() == 1 ? " predicts " : " together predict ",
      complete ? "every row" : concat(estimate.separated_rows, " of ", design.rows(), " rows"),
      " without error, so maximum likelihood has no finite estimate.");
}

void note_few_events(const Selection& selection, const Design& design, Job& job) {
  const int events = static_cast<int>(selection.events);
  const int rarer = std::min(events, design.observations() - events);
  const auto slopes = std::max<std::size_t>(selection.coefficients.size() - 1, 1);
  if (static_cast<std::size_t>(rarer) >= events_per_coefficient * slopes) return;
  job.note("few_events",
           concat("Only ", count_of(rarer, "row"), rarer == 1 ? " has" : " have", " the value ",
                  quote(design.frame().classes[rarer == events ? 1 : 0]), ", too few for ",
                  count_of(slopes, "coefficient"), " at the usual ", events_per_coefficient,
                  " each. The choice of terms is unstable, and estimates tend to be too large."));
}

bool can_check(const Design& design, const Subset& terms) {
  return design.columns_of(terms).size() <= most_columns_to_check;
}

}  // namespace

void finish_logistic(Selection& selection, const Design& design, const Choice& choice,
                     const Options& options, Job& job) {
  const Subset& terms = choice.top[0].terms;
  selection.events = design.events();
  selection.firth = options.firth;
  note_few_events(selection, design, job);
  if (selection.penalized && !can_check(design, terms)) return;
  LogisticRefit refit(design);
  const LogisticEstimate estimate = refit.estimate(terms);
  if (!selection.penalized) {
    const LinearFit fit = options.firth ? refit.fit_by_firth(terms) : estimate.fit;
    selection.model = make_model(design, terms, fit);
    selection.coefficients =
        name_coefficients(make_model(design, terms, options.firth ? fit : estimate.limits));
  }
  if (estimate.separated_rows == 0) return;
  selection.separating = name_separating(design, estimate.limits);
  const std::string sequel =
      selection.penalized ? "The coefficients shown owe their size to the penalty, not to the data."
      : options.firth     ? "The deviance is its limit, and the coefficients are Firth's."
                          : concat("The deviance is its limit. ", job.option("firth"),
                                   " gives finite coefficients.");
  job.note("separation", concat(describe_separation(design, estimate), " ", sequel));
}

void note_runaway(const Design& design, const PathPoint& point, const PathRequest& request,
                  Job& job) {
  const bool levels_off = request.options.method != "lasso" && request.options.l1_ratio == 1;
  Subset terms = terms_of(design, point.columns);
  std::erase_if(terms,
                [&](int term) { return !levels_off && point.level * request.weights[term] > 0; });
  if (terms.empty() || !can_check(design, terms)) return;
  const LogisticEstimate estimate = LogisticRefit(design).estimate(terms);
  if (estimate.separated_rows == 0) return;
  job.note("separation", concat(describe_separation(design, estimate),
                                " Where the penalty no longer holds such coefficients back they "
                                "are infinite, and the sizes shown are arbitrary."));
}

}  // namespace varsieve
