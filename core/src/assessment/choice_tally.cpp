#include "assessment/choice_tally.hpp"

#include <algorithm>

#include "base/constants.hpp"

namespace varsieve {
namespace {

/// Meinshausen and Bühlmann (2010), Theorem 1. Kept terms are no part of the choice.
double bound_on_false_selections(const Design& design, double mean_size, double threshold) {
  const int kept = design.kept_terms();
  const double chosen = std::max(mean_size - kept, 0.0);
  return chosen * chosen / ((2 * threshold - 1) * std::max(design.response() - kept, 1));
}

}  // namespace

Stability ChoiceTally::summarize(const Procedure& procedure, const Subset& selected,
                                 std::optional<double> threshold) const {
  const std::vector<Term>& terms = procedure.design->terms();
  Stability stability{procedure.name, {}};
  std::map<int, int> times;
  for (const int term : selected) {
    stability.selected.push_back(terms[term].name);
    times[term] = 0;
  }
  double resamples = 0;
  for (const auto& [model, count] : models_) {
    resamples += count;
    stability.mean_size += static_cast<double>(model.size()) * count;
    if (model == selected) stability.same_model = count;
    for (const int term : model) times[term] += count;
  }
  if (resamples == 0) {
    stability.same_model = stability.mean_size = not_a_number;
    return stability;
  }
  stability.distinct_models = static_cast<int>(models_.size());
  stability.same_model /= resamples;
  stability.mean_size /= resamples;
  for (const auto& [term, count] : times) {
    stability.frequencies.push_back({terms[term].name, count / resamples, holds(selected, term)});
    if (threshold && count / resamples >= *threshold) stability.stable.push_back(terms[term].name);
  }
  std::ranges::stable_sort(stability.frequencies, std::greater(), &TermFrequency::frequency);
  if (threshold) {
    stability.false_selection_bound =
        bound_on_false_selections(*procedure.design, stability.mean_size, *threshold);
  }
  return stability;
}

}  // namespace varsieve
